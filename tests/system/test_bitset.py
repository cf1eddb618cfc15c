"""The bit-set engine through the command, on each instruction set."""

import itertools
import json
import unittest

from harness import CASES, json_lines, pzl

INSTRUCTION_SETS = ("scalar", "avx2", "avx512")


def solutions(path, engine, *flags, simd="", stdin=None):
    run = pzl("solve", path, "--all", "--json", "--engine", engine, "--up-to", "none", *flags,
              env={"PZL_SIMD": simd}, stdin=stdin)
    lines = json_lines(run.stdout)
    assert lines[-1]["engine"] == engine, run.stderr
    return [json.dumps(line) for line in lines if line["type"] == "solution"]


class BitsetTest(unittest.TestCase):
    def test_the_pyramid_has_the_same_solutions_everywhere(self):
        path = CASES / "founding" / "pyramid.pzl"
        by_links = solutions(path, "dlx")
        self.assertEqual(len(set(by_links)), 320)
        first = solutions(path, "bitset", "--threads", 1)
        self.assertEqual(sorted(first), sorted(by_links))
        for simd in INSTRUCTION_SETS:
            with self.subTest(simd):
                self.assertEqual(solutions(path, "bitset", "--threads", 2, simd=simd), first)

    def test_published_packings_by_search_alone(self):
        published = {"hexiamonds-rhombus": 156, "solid-pentominoes-2x5x6": 264}
        for simd in INSTRUCTION_SETS:
            for name, count in published.items():
                with self.subTest(simd=simd, name=name):
                    run = pzl("count", CASES / "published" / f"{name}.pzl", "--engine", "bitset",
                              "--no-memo", env={"PZL_SIMD": simd})
                    self.assertEqual(run.stdout, f"{count}\n")

    def test_the_cap_on_the_instruction_set(self):
        command = ("count", CASES / "pieces" / "dominoes.pzl", "--engine", "bitset", "--stats")
        self.assertIn("scalar", pzl(*command, env={"PZL_SIMD": "scalar"}).stderr)
        self.assertNotIn("avx512", pzl(*command, env={"PZL_SIMD": "avx2"}).stderr)
        refused = pzl(*command, env={"PZL_SIMD": "mmx"})
        self.assertEqual(refused.returncode, 2)
        self.assertIn("PZL_SIMD", refused.stderr)
        self.assertIn("PZL_SIMD", pzl("count", "pyramid", env={"PZL_SIMD": "mmx"}).stderr)

    def test_dominoes_are_counted_by_layers(self):
        # OEIS A004003.
        run = pzl("count", CASES / "pieces" / "dominoes.pzl", "--engine", "bitset",
                  "-D", "width=12", "-D", "height=12")
        self.assertEqual(run.stdout, "53060477521960000\n")

    def test_a_rule_with_too_many_cases_to_list(self):
        text = """
            var q[7] in 1..7
            require distinct(q)
            require (q[0] ** q[1] + q[2] * q[3] * q[4]) % (q[5] + q[6]) == 1
        """
        expected = sum((a**b + c * d * e) % (f + g) == 1
                       for a, b, c, d, e, f, g in itertools.permutations(range(1, 8)))
        self.assertEqual(len(set(solutions("-", "bitset", stdin=text))), expected)
