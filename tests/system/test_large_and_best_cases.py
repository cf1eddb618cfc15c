"""The quicker files of tests/cases/{large,lines,best}. The benchmark checks them all."""

import unittest

from harness import CASES, pzl

SLOW = {"golomb-10", "peaceable-queens-7"}
FIRST_SOLUTIONS = [
    ("large/slitherlink-by-shading.pzl", "--limit 2", "1"),
    ("large/slant-by-shading.pzl", "--limit 2", "1"),
    ("large/golfers.pzl", "--limit 1", "at least 1"),
    ("large/job-shop.pzl", "", "0"),
    ("large/job-shop.pzl", "-D span=666 --limit 1", "at least 1"),
    ("digits/queens.pzl", "-D n=100 --limit 1", "at least 1"),
]


class Cases(unittest.TestCase):
    def test_large_puzzles_are_settled(self):
        for name, flags, count in FIRST_SOLUTIONS:
            with self.subTest(name=name, flags=flags):
                done = pzl("count", CASES / name, *flags.split(), "--threads", 1)
                self.assertEqual(done.stdout, f"{count}\n", done.stderr)

    def test_lines_and_regions_have_their_answers(self):
        paths = sorted(CASES.glob("lines/**/*.pzl"))
        done = pzl("test", *paths, "--threads", 1)
        self.assertRegex(done.stdout, r"\n\d\d passed, 0 failed\n$", done.stderr)

    def test_best_values_and_their_counts(self):
        paths = [path for path in sorted(CASES.glob("best/*.pzl")) if path.stem not in SLOW]
        done = pzl("test", *paths, "--threads", 1)
        self.assertRegex(done.stdout, r"\n\d\d passed, 0 failed\n$", done.stderr)
