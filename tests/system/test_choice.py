"""The chooser, by what --stats reports. Work is counted, so nothing here is timed."""

import re
import tempfile
import unittest
from pathlib import Path

from harness import CASES, pzl

CHOICE = CASES / "choice"


class Run:
    def __init__(self, *args, policy="", stdin=None):
        self.done = pzl(*args, "--stats", "--threads", "1", env={"PZL_POLICY": policy}, stdin=stdin)
        stats = self.done.stderr
        self.last_line = self.done.stdout.splitlines()[-1]
        self.choices = re.findall(r"^choice: (\S+ \S+)", stats, re.M)
        self.work = {n: float(w) for n, w in re.findall(r"^ran: (\S+), work (\S+)", stats, re.M)}
        made = re.findall(r"^compiled: ([a-z ]+), (\d+) time", stats, re.M)
        self.compiled = {form: int(times) for form, times in made}
        self.total = sum(self.work.values())


def count_as_dlx(puzzle):
    """With the sparse tree, which serves any matrix that is too large for the dense one."""
    matrix = pzl("export", puzzle, "--to", "dlx").stdout
    return Run("count", "-", "--format", "dlx", stdin=matrix, policy="dense_from=1e18")


class Choice(unittest.TestCase):
    def test_auto_does_under_twice_the_work_of_the_best_engine(self):
        # The first three files name their counts. Costas arrays are OEIS A008404.
        for args, best, count in [
            ([CHOICE / "macmahon-corners.dlx"], "bitset", "2810"),
            ([CHOICE / "y-15x15.dlx", "--limit", "1"], "bitset", "at least 1"),
            ([CHOICE / "one-connected-shape.pzl", "--limit", "1"], "backtrack", "at least 1"),
            (["sudoku-16x16"], "bitset", "1"),
            (["costas", "-D", "n=10"], "bitset", "2160"),
            (["magic-hexagon"], "backtrack", "1"),
        ]:
            with self.subTest(args[0]):
                auto, forced = Run("count", *args), Run("count", *args, "--engine", best)
                self.assertEqual((auto.last_line, forced.last_line), (count, count))
                self.assertLess(auto.total, 2 * forced.work[best])

    def test_links_take_over_where_a_node_is_dear_for_bit_sets(self):
        run = count_as_dlx("magic-hexagon")
        # The one magic hexagon, in each of its twelve positions.
        self.assertEqual((run.last_line, run.choices[-1]), ("12", "finish dlx"))

    def test_links_take_over_where_their_tree_is_far_smaller(self):
        run = count_as_dlx("committees")
        # The 7! / 168 ways to label the Fano plane.
        self.assertEqual((run.last_line, run.choices[-1]), ("30", "finish dlx"))

    def test_a_bad_sample_costs_a_bounded_factor(self):
        file = CHOICE / "macmahon-corners.dlx"
        # Every sample is a thousand times too low, and nothing checks it.
        lies = "optimism=1e-3,away_from_home=1,pace_trust=1,telling_dives=0"
        misled, forced = Run("count", file, policy=lies), Run("count", file, "--engine", "bitset")
        self.assertEqual(misled.last_line, "2810")
        turns = [choice for choice in misled.choices if choice.startswith(("return", "finish"))]
        # The backtracker wins the lead on its sample and overruns that, so bit sets get their turn.
        self.assertEqual(turns[0], "return backtrack")
        self.assertEqual(turns[-1], "finish bitset")
        self.assertLess(misled.total, 5 * forced.total)

    def test_plain_reasons_come_before_any_search(self):
        for name in ["mutilated-board.pzl", "hexomino-rectangle.pzl"]:
            for verb, line in [("count", "0"), ("solve", "no solution")]:
                for flags in [[], ["--engine", "dlx", "--no-memo"]]:
                    with self.subTest(name, verb=verb, flags=flags):
                        run = Run(verb, CHOICE / name, *flags)
                        self.assertEqual((run.last_line, run.work), (line, {}))
                        self.assertIn("chessboard", run.done.stderr)

    def test_a_layered_count_that_does_not_merge_is_dropped(self):
        run = Run("count", "queens", "-D", "n=13", policy="free_states=1000")
        # OEIS A000170.
        self.assertEqual(run.last_line, "73712")
        self.assertIn("drop item-layers", run.choices)

    def test_a_listing_finds_an_empty_component(self):
        text = "var free[40] in 0..1; require sum(free) == 20\n"
        text += "var x[9] in 1..8; require [a + 0 * b != b or a > 9 for a, b in pairs(x)]"
        self.assertEqual(Run("solve", "-", stdin=text).last_line, "no solution")

    def test_a_bad_threshold_is_refused_by_name(self):
        for change in ["grwth=1", "growth", "growth=fast", "growth=-1", "growth=nan"]:
            done = pzl("count", "queens", env={"PZL_POLICY": change})
            self.assertEqual(done.returncode, 2)
            self.assertIn(f"PZL_POLICY has `{change}`", done.stderr)


class CompiledOnce(unittest.TestCase):
    def test_solve(self):
        for args in [["panditah"], ["pentominoes"], ["magic-square-4", "--up-to", "none"]]:
            with self.subTest(args[0]):
                compiled = Run("solve", *args).compiled
                compiled.pop("unfinished matrix", None)
                self.assertEqual(set(compiled.values()), {1}, compiled)

    def test_why_compiles_the_puzzle_and_its_rules_with_switches(self):
        text = "board box(5, 5); values 1..5; require [distinct(l) for l in rows + columns]\n"
        text += "require [sum(rows[y][0..1]) == 3 for y in 0..2]"
        run = Run("why", "-", stdin=text)
        self.assertIn("clash", run.done.stdout)
        self.assertEqual(run.compiled["normal form"], 2)

    def test_check_with_many_answers(self):
        with tempfile.TemporaryDirectory() as folder:
            answer = Path(folder, "answer")
            answer.write_text("1 ? ? ?\n" + "? ? ? ?\n" * 3)
            run = Run("check", "latin-squares", answer)
        self.assertEqual(run.done.returncode, 0)
        self.assertEqual(set(run.compiled.values()), {1}, run.compiled)
