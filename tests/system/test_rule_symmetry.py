"""Counts and proofs that only the symmetries of the rules put in reach."""

import unittest

from harness import json_lines, pzl

# No search, plain or learning, gets through 13! ways to seat the pigeons.
PIGEONS = """var sits[14][13] in 0..1
for pigeon in sits { require sum(pigeon) >= 1 }
for hole in 0..12 { require sum(sits[pigeon][hole] for pigeon in 0..13) <= 1 }
"""
GRIDS = 'use "std/sudoku.pzl" with box_width = 3, box_height = 2\n'
# Twelve different pieces of one shape.
NAMED_DOMINOES = "board box(4, 6)\n" + "".join(f"piece P{n} box(2, 1)\n" for n in range(12))
# For a puzzle that a layered count would end before symmetries are looked for.
AT_ONCE = "first_round=1,compile_cost=0,symmetry_after=0,symmetry_reading=0,symmetry_share=1e4"
AT_ONCE += ",short_layers=0"


class RuleSymmetry(unittest.TestCase):
    def summary(self, *args, text=None, policy="", saving="symmetries of the rules"):
        done = pzl(*args, "--json", "--stats", stdin=text, env={"PZL_POLICY": policy})
        summary = json_lines(done.stdout)[-1]
        self.assertEqual(summary["status"], "complete", done.stderr)
        self.assertRegex(done.stderr, f"method: .*{saving}")
        return int(summary["count"]), int(summary["total"])

    def test_rows_columns_and_values(self):
        """OEIS A002860."""
        count, _ = self.summary("count", "latin-squares", "-D", "n=7")
        self.assertEqual(count, 61_479_419_904_000)

    def test_bands_and_stacks(self):
        """Pettersen's count of the 6 by 6 grids."""
        self.assertEqual(self.summary("count", "-", text=GRIDS, policy=AT_ONCE)[0], 28_200_960)

    def test_a_list_of_vars_has_the_symmetries_of_its_board(self):
        """OEIS A000170."""
        done = pzl("count", "queens", "-D", "n=14", "--stats")
        self.assertEqual(done.stdout, "365596\n")
        self.assertIn("cut by the rules' 8 symmetries", done.stderr)

    def test_pieces_of_one_shape(self):
        """There are 281 tilings (OEIS A005178), and 12! ways to name the dominoes of each."""
        no_layers = ["--memory", "4K"]
        count, _ = self.summary("count", "-", *no_layers, text=NAMED_DOMINOES)
        self.assertEqual(count, 281 * 479_001_600)

    def test_a_proof_of_no_solution(self):
        for question in (["count"], ["count", "--limit", "1"], ["solve"]):
            with self.subTest(question):
                self.assertEqual(self.summary(*question, "-", text=PIGEONS), (0, 0))

    def test_tiles_are_counted_by_their_places(self):
        """OEIS A014552."""
        counts = self.summary("count", "langford", "-D", "n=12", saving="one place for each tile")
        self.assertEqual(counts, (108_144, 216_288))

    def test_no_memo_visits_every_solution(self):
        done = pzl("count", "queens", "-D", "n=12", "--no-memo", "--stats")
        self.assertEqual(done.stdout, "14200\n")
        self.assertIn("method: the whole puzzle", done.stderr)
