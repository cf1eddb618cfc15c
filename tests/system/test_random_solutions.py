"""pzl solve --seed: that the picks are solutions, vary, and spread over the board."""

import os
import random
import tempfile
import unittest
from collections import Counter
from itertools import permutations, product
from pathlib import Path

from harness import json_lines, pzl
from random_puzzles.extended import extended
from random_puzzles.lined import Lined, Wrapped
from random_puzzles.trial import Trial, lowered_thresholds
from test_random_puzzles import AUTO, ENGINES, EXTENDED, FIRST_SEED, general

PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", 42))
# With no budget for dives, a pick comes from a listing and from one demand after another.
NO_DIVES = {"PZL_POLICY": "diving=0"}
SUDOKU = 'use "std/sudoku.pzl"\n'


def blank(genre, size):
    return f'use "std/{genre}.pzl" with page = "{"/".join(["." * size] * size)}"\n'


class RandomSolutions(unittest.TestCase):
    reached = set()

    def picks(self, text, seeds, *flags, env=None):
        found = []
        for seed in seeds:
            flags_of_run = ["--seed", seed, "--limit", 1, "--json", *flags]
            done = pzl("solve", "-", *flags_of_run, stdin=text, env=env)
            self.assertEqual(done.returncode, 0, done.stderr)
            (solution,) = [line for line in json_lines(done.stdout) if line["type"] == "solution"]
            found.append(solution)
        return found

    def test_picks_agree_with_brute_force_on_every_engine(self):
        varied = Counter()
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            rng = random.Random(seed)
            if seed % 3 == 0:
                kind = EXTENDED[seed // 3 % len(EXTENDED)]
                puzzle = extended(kind(seed), *rng.choice([(0, 1), (1, 0), (1, 1)]))
            else:
                puzzle = (general if seed % 3 == 1 else rng.choice([Lined, Wrapped]))(seed)
            up_to = rng.choice(["none", "symmetry"]) if puzzle.has_visible_board() else "none"
            with self.subTest(seed=seed):
                trial = Trial(self, puzzle, seed, up_to)
                trial.expect_brute_force()
                trial.policy = rng.choice(["", "diving=0", "diving=0,pool=1"])
                if trial.policy and rng.random() < 0.5:
                    trial.policy += "," + lowered_thresholds(rng)
                engine = ENGINES[seed % len(ENGINES)]
                counted = trial.check_pick(*engine, seed, "--threads", "2")
                alone = trial.check_pick(engine[0], "", seed, "--limit", "1", "--threads", "1")
                self.assertEqual(counted, alone, trial.context)
                if trial.total >= 8:
                    others = [trial.check_pick(*AUTO, other, "--limit", "1") for other in range(4)]
                    varied[any(other != others[0] for other in others)] += 1
        self.assertGreater(varied[True], 9 * varied[False])

    def test_every_solution_turns_up(self):
        orders = "board box(3, 1)\nvalues 1..3\nrequire distinct(board)\n"
        mines = "board box(4, 1)\nvalues 0..1\nrequire sum(board) == 2\n"
        best = "board box(4, 1)\nvalues 0..1\nminimise abs(sum(board) - 2)\n"
        pairs = {bits for bits in product((0, 1), repeat=4) if sum(bits) == 2}
        for text, solutions, env in [
            (orders, set(permutations((1, 2, 3))), None),
            (mines, pairs, None),
            (best, pairs, {"PZL_POLICY": "pool=1"}),
        ]:
            with self.subTest(text=text):
                found = {tuple(pick["values"]) for pick in self.picks(text, range(36), env=env)}
                self.assertEqual(found, solutions)

    def test_a_loop_is_long_and_reaches_every_quarter(self):
        text = blank("slitherlink", 10)
        pairs = json_lines(pzl("solve", "-", "--limit", 1, "--json", stdin=text).stdout)[0]["links"]
        for pick in self.picks(text, range(6)) + self.picks(text, [0], env=NO_DIVES):
            dots = {dot for pair, link in zip(pairs, pick["links"]) if link for dot in pair}
            self.assertGreater(len(dots), 121 // 2)
            self.assertEqual(len({(dot % 11 < 5, dot // 11 < 5) for dot in dots}), 4)

    def test_patches_are_of_mixed_sizes(self):
        for pick in self.picks(blank("fillomino", 10), range(4)):
            sizes = Counter(pick["values"])
            self.assertGreaterEqual(len(sizes), 5)
            self.assertLess(max(sizes), 30)
            self.assertLess(sizes[1], 30)

    def test_a_count_is_spread_over_the_board(self):
        text = "board box(10, 10)\nvalues 0..1\nrequire sum(board) == 10\n"
        picks = self.picks(text, range(10))
        # Of 100 mines, the top half gets 50, with a standard deviation under 5.
        self.assertAlmostEqual(sum(sum(pick["values"][:50]) for pick in picks), 50, delta=15)

    def test_wide_ranges_vary(self):
        text = "var x, y in 1..100000\nrequire x * y == 360360\n"
        picks = [pick["vars"] for pick in self.picks(text, range(4))]
        self.assertEqual({pick["x"] * pick["y"] for pick in picks}, {360360})
        self.assertGreater(len({pick["x"] for pick in picks}), 2)

    def test_each_line_and_each_run_gets_its_pick(self):
        with tempfile.TemporaryDirectory() as folder:
            lines = Path(folder, "grids.sdm")
            lines.write_text("".join(start.ljust(81, ".") + "\n" for start in ["12", "11", "12"]))
            one, two = [pzl("solve", lines, "--seed", seed).stdout.splitlines() for seed in (1, 2)]
            self.assertEqual((one[0][:2], one[1], one[2]), ("12", "no solution", one[0]))
            self.assertNotEqual(one[0], two[0])
            given = pzl("solve", "-", "--givens", lines, "--seed", 1, stdin=SUDOKU)
            self.assertEqual(given.stdout.splitlines(), one)
        runs = json_lines(pzl("solve", "queens", "--for", "n=7..8", "--seed", 3, "--json").stdout)
        alone = json_lines(pzl("solve", "queens", "-D", "n=8", "--seed", 3, "--json").stdout)
        self.assertEqual(runs[-2], alone[-2])

    def test_what_shows_several_solutions_is_refused(self):
        for flags in (["--all"], ["--limit", "2"], ["--shard", "1/2"]):
            done = pzl("solve", "queens", "--seed", 1, *flags)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertRegex(done.stderr, f"--seed and .*{flags[0]}")

    def test_a_pick_obeys_the_time_limit(self):
        """No Costas array of order 32 is known."""
        done = pzl("solve", "costas", "-D", "n=32", "--seed", 1, "--time-limit", 0.2, timeout=60)
        self.assertEqual(done.returncode, 3, done.stdout + done.stderr)
