"""The backtracker on whole puzzles: how much it has to guess, and jobs at the limits of size."""

import math
import re
import unittest

from harness import ROOT, pzl

FLAGS = ["--engine", "backtrack", "--no-memo", "--threads", "1", "--stats"]


def search(source, *flags, stdin=None):
    """The count as printed, and the number of nodes."""
    done = pzl("count", source, *FLAGS, *flags, stdin=stdin)
    assert done.returncode == 0, done.stderr
    nodes = re.search(r"nodes: ([\d,]+)", done.stderr).group(1)
    return done.stdout.strip(), int(nodes.replace(",", ""))


def search_text(text, *flags):
    return search("-", *flags, stdin=text)


class Newspaper(unittest.TestCase):
    def test_real_sizes_are_proved_unique_in_small_trees(self):
        for name in [
            "sudoku",
            "sudoku-16x16",
            "killer-hard",
            "kakuro-13x13",
            "skyscrapers-7x7",
            "nonogram-25x25",
            "hitori-10x10",
            "star-battle-10x10",
        ]:
            with self.subTest(name):
                count, nodes = search(name)
                self.assertEqual(count, "1")
                self.assertLess(nodes, 10_000)

    def test_probing_shrinks_a_tree_that_plain_search_is_as_quick_on(self):
        lead = {"PZL_POLICY": "unknown_share=30,level_share=30,most_shares=30"}
        done = pzl("count", "kenken-9x9", *FLAGS, env=lead)
        self.assertEqual(done.stdout, "1\n")
        self.assertRegex(done.stderr, "choice: finish probing")
        self.assertLess(int(re.search(r"nodes: (\d+)", done.stderr)[1]), 10_000)

    def test_implied_sums_shrink_the_tree_of_magic_squares(self):
        count, nodes = search("magic-square-4", "--up-to", "none")
        self.assertEqual(count, "7040")
        self.assertLess(nodes, 130_000)

    def test_langford_pairs(self):
        # OEIS A014552.
        self.assertEqual(search("langford", "-D", "n=8")[0], "150")

    def test_cases_of_rules_and_pieces(self):
        folders = [ROOT / "tests" / "cases" / name for name in ["digits", "hard", "mixed", "reported"]]
        done = pzl("test", *folders, "--engine", "backtrack", "--no-memo")
        self.assertEqual(done.returncode, 0, done.stdout)


class Large(unittest.TestCase):
    def test_forced_moves_need_no_branch(self):
        for text in [
            "var x[50_000] in 1..50_000; require [a < b for a, b in windows(x, 2)]",
            "board box(50_000, 1); values 0..1; require runs(board, [25_000, 24_999])",
            "board box(50_000, 1); values 0..1; require sum(board) == 25_000 and board[0] == 1\n"
            "require [a != b for a, b in adjacent]",
            "board box(20_000, 1); tiles 1..20_000; require [c == c.x + 1 for c in board if c.x > 0]",
            'board box(20_000, 1); piece D "##" copies any',
        ]:
            with self.subTest(text):
                self.assertEqual(search_text(text), ("1", 1))

    def test_a_long_permutation_is_filled_in_one_dive(self):
        count, nodes = search_text("board box(200, 100); tiles 1..20_000", "--limit", "2")
        self.assertEqual(count, "at least 2")
        self.assertLess(nodes, 50_000)

    def test_the_last_few_of_many_different_values(self):
        text = "var x[3000] in 1..3000; require distinct(x)\n"
        text += "require [x[i] == 3000 - i for i in 0..2999 if i % 500 != 7]"
        self.assertEqual(search_text(text)[0], str(math.factorial(6)))

    def test_different_values_from_a_wide_range(self):
        text = "var x[20] in 1..100; require distinct(x)\n"
        text += "require [x[i] == 5 * i for i in 2..19]"
        self.assertEqual(search_text(text)[0], str(82 * 81))

    def test_wide_domains(self):
        product = 735_134_400
        pairs = sum(product % x == 0 and product // x <= 100_000 for x in range(1, 100_001))
        text = f"var x, y in 1..100_000; require x * y == {product}"
        self.assertEqual(search_text(text)[0], str(pairs))

    def test_a_circle_of_vast_bounds_ends(self):
        text = "var a, b, c, d in 1..20\n"
        text += "require a ** 9 * b < c ** 9 * d and c ** 9 * d + a < a ** 9 * b + c"
        ways = range(1, 21)
        expected = sum(
            0 < c**9 * d - a**9 * b < c - a for a in ways for b in ways for c in ways for d in ways
        )
        self.assertEqual(search_text(text)[0], str(expected))

    def test_a_remainder_of_any_size(self):
        modulus = 10**30 + 57
        text = f"var d[3] in 0..9; require (number(d) * {10**40} + 5) % {modulus} == "
        self.assertEqual(search_text(text + str((314 * 10**40 + 5) % modulus))[0], "1")


if __name__ == "__main__":
    unittest.main()
