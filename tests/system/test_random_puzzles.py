"""Every engine, in every mode, against a brute force on random small puzzles.

PZL_RANDOM_SEED is the first puzzle's seed and PZL_RANDOM_PUZZLES is how many to try. A failure
shows the puzzle, its seed and the command.
"""

import os
import random
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from harness import json_lines, pzl
from random_puzzles.colouring import Colouring
from random_puzzles.featured import Grid, Switches, Tour, Twins
from random_puzzles.puzzle import LargerPuzzle, Puzzle
from random_puzzles.symmetry import classes

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
ENOUGH = 64  # To reach every method and choice.
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", ENOUGH))

ENGINES = [
    ("auto", ""),
    ("backtrack", ""),
    ("dlx", ""),
    ("bitset", "scalar"),
    ("bitset", "avx2"),
    ("bitset", "avx512"),
]
BOUNDS = [[], ["--no-memo"], ["--memory", "4K"]]
FEATURED = {3: Grid, 7: Tour, 11: Switches, 15: Twins}  # By the seed's remainder.

# These puzzles are over in the first round, so the chooser's thresholds are brought down to them.
THRESHOLDS = {
    "first_round": [1, 300, 3000],
    "least_turn": [0],
    "compile_cost": [0],
    "entry_of_work": [1, 1e9, 1e9],
    "optimism": [1e-3, 1, 1e3],
    "clearly_faster": [0.6, 1e6],
    "reach_for_one": [1e9],
    "plenty_of_solutions": [1e9],
    "links_node": [0, 500],
    "probing_after": [0],
    "probing_nodes": [0],
    "probing_trials": [2, 48],
    "layer_surprise": [0, 8],
    "free_states": [2, 1e6, 1e6],
    "settle": [0, 3000, 1e9],
    "components_after": [0, 1e9],
    "batch_glance": [0, 500],
    "long_round": [1],
    "portion_trial": [100],
    "long_portion": [300],
}
# What --stats must report somewhere: every method as the one that ends a run, every kind of choice
# and every saving.
METHODS = "backtrack probing dlx bitset slot-layers item-layers"
CHOICES = "skip start postpone lead return settle restart drop accept finish schedule split"
SAVINGS = ["renaming", "where", "like cells", "components", "Burnside", "images"]


def lowered_thresholds(rng):
    return ",".join(f"{name}={rng.choice(values)}" for name, values in THRESHOLDS.items())


def reached_in(stats):
    found = set(re.findall(r"^choice: (\S+)", stats, re.M))
    found |= set(re.findall(r"^choice: finish (\S+)", stats, re.M))
    methods = "".join(re.findall(r"^method: .*", stats, re.M))
    return found | {saving for saving in SAVINGS if saving in methods}


def general(seed):
    return FEATURED.get(seed % 16, Puzzle)(seed)


def comparable(puzzle, values, variables, placements):
    """A solution in one form for both sides. JSON may give a large integer as a string."""

    def texts(entries):
        return tuple(map(str, entries))

    laid = [
        (name * puzzle.names_known, tuple(cells), texts(puts)) for name, cells, puts in placements
    ]
    return texts(values), tuple(map(texts, variables)), tuple(sorted(laid))


def row_by_row(value, shape):
    if not shape:
        return [value]
    assert isinstance(value, list) and len(value) == shape[0], f"{value} has not the shape {shape}"
    return [entry for row in value for entry in row_by_row(row, shape[1:])]


def from_json(puzzle, line):
    variables = [row_by_row(line["vars"][var.name], var.shape) for var in puzzle.vars]
    placements = [
        (p["piece"], p["cells"], p.get("puts") or [None] * len(p["cells"]))
        for p in line["placements"]
    ]
    return comparable(puzzle, line["values"], variables, placements)


class Trial:
    """One puzzle, with what counts as the same solution."""

    def __init__(self, test, puzzle, seed, up_to):
        self.test, self.puzzle, self.seed, self.up_to = test, puzzle, seed, up_to
        self.count = self.total = self.class_of = self.context = None
        self.rng, self.policy = random.Random(seed), ""

    def expect_brute_force(self):
        puzzle, up_to = self.puzzle, self.up_to
        if up_to == "none":
            groups = [[solution] for solution in puzzle.solutions]
        else:
            groups = classes(puzzle.solutions, puzzle.board, puzzle.pieces, up_to)
        self.count, self.total = len(groups), len(puzzle.solutions)
        self.class_of = {
            comparable(puzzle, *solution): at
            for at, group in enumerate(groups)
            for solution in group
        }

    def expect_plain_search(self):
        """Returns whether it is quick to visit every solution."""
        limits = ["--limit", "200000", "--time-limit", "3"]
        done = self.call("backtrack", "", "count", "--no-memo", "--threads", "1", *limits)
        self.test.assertIn(done.returncode, (0, 3), done.stderr + self.context)
        summary = json_lines(done.stdout)[-1]
        self.count, self.total = summary.get("count"), summary.get("total")
        return summary["status"] == "complete"

    def call(self, engine, simd, *args):
        args = [*args, "-", "--json", "--stats", "--engine", engine, "--up-to", self.up_to]
        env = {"PZL_POLICY": self.policy} | ({"PZL_SIMD": simd} if simd else {})
        settings = " ".join(f"{name}={value}" for name, value in env.items())
        self.context = f"\nseed {self.seed}: {settings} pzl {' '.join(args)}\n{self.puzzle.text}"
        done = pzl(*args, stdin=self.puzzle.text, env=env)
        self.test.reached |= reached_in(done.stderr)
        return done

    def run(self, engine, simd, *args):
        """The JSON lines, or None if the engine rightly declines the puzzle."""
        done = self.call(engine, simd, *args)
        if engine == "bitset" and done.returncode == 2 and "bitset" in done.stderr:
            self.test.assertFalse(self.puzzle.is_plain_packing(), done.stderr + self.context)
            return None
        status = 1 if args[0] == "solve" and self.count == 0 else 0
        self.test.assertEqual(done.returncode, status, done.stderr + self.context)
        lines = json_lines(done.stdout)
        found = [lines[-1].get(field) for field in ("status", "count", "total")]
        expected = ["complete", str(self.count), str(self.total)]
        self.test.assertEqual(found, expected, self.context)
        return lines

    def check_choices(self, engine, folder):
        """Every kind of question, under thresholds that make the chooser use all that it has."""
        rng = self.rng
        self.policy = lowered_thresholds(rng)
        self.run(engine, "", "count", "--threads", rng.choice("12"))
        listings = [self.check_listing(engine, "", "--threads", threads) for threads in "13"]
        self.test.assertEqual(*listings, self.context)
        self.policy = lowered_thresholds(rng)
        limit = rng.choice([1, 2, 5])
        summary = json_lines(self.call(engine, "", "count", "--limit", str(limit)).stdout)[-1]
        found = summary["at_least" if self.count >= limit else "count"]
        self.test.assertEqual(found, str(min(self.count, limit)), self.context)
        saved = Path(folder, "checkpoint")
        self.run(engine, "", "count", "--checkpoint", str(saved), "--threads", rng.choice("12"))
        saved.unlink()
        shards = [self.call(engine, "", "count", "--shard", f"{at}/2").stdout for at in "12"]
        merged = pzl("merge", "-", stdin="".join(shards))
        self.test.assertEqual(merged.stdout, f"{self.count}\n", merged.stderr + self.context)
        if self.puzzle.values:
            blank = Path(folder, "givens")
            blank.write_text(" ".join("." * len(self.puzzle.board.cells)) + "\n")
            self.run(engine, "", "count", "--givens", str(blank))
        self.policy = ""

    def check_listing(self, engine, simd, *args):
        lines = self.run(engine, simd, "solve", "--all", *args)
        if lines is None:
            return
        listed = [from_json(self.puzzle, line) for line in lines if line["type"] == "solution"]
        strangers = [solution for solution in listed if solution not in self.class_of]
        self.test.assertFalse(strangers[:3], "these are no solutions" + self.context)
        shown = Counter(self.class_of[solution] for solution in listed)
        wrong = [solution for solution, at in self.class_of.items() if shown[at] != 1]
        self.test.assertFalse(wrong[:3], "these classes are not shown once" + self.context)
        return lines


class RandomPuzzles(unittest.TestCase):
    def setUp(self):
        self.reached = set()

    def check(self, seed):
        puzzle, rng = general(seed), random.Random(seed)

        def threads():
            return ["--threads", rng.choice("1123")]

        plain = Trial(self, puzzle, seed, "none")
        plain.expect_brute_force()
        for engine in ENGINES:
            plain.check_listing(*engine, *threads(), *rng.choice(BOUNDS))
            plain.run(*engine, "count", *threads())
            plain.run(*engine, "count", *threads(), *rng.choice(BOUNDS[1:]))
        for up_to in ("rotation", "symmetry") if puzzle.board else ():
            grouped = Trial(self, puzzle, seed, up_to)
            grouped.expect_brute_force()
            grouped.check_listing(*rng.choice(ENGINES), *threads())
            for engine in ENGINES[:3] + [rng.choice(ENGINES[3:])]:
                grouped.run(*engine, "count", *threads(), *rng.choice(BOUNDS))

    def test_engines_agree_with_brute_force(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            with self.subTest(seed=seed):
                self.check(seed)

    def test_every_choice_is_reached_and_agrees_with_brute_force(self):
        for seed in range(FIRST_SEED, FIRST_SEED + 2 * PUZZLES):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                puzzle, rng = (general if seed % 4 else Colouring)(seed), random.Random(seed)
                up_to = rng.choice(["none", "rotation", "symmetry"]) if puzzle.board else "none"
                trial = Trial(self, puzzle, seed, up_to)
                trial.expect_brute_force()
                trial.check_choices("auto", folder)
                trial.check_choices(rng.choice(["backtrack", "dlx", "bitset"]), folder)
        if PUZZLES >= ENOUGH:
            self.assertEqual(self.reached, {*METHODS.split(), *CHOICES.split(), *SAVINGS})

    def test_layers_and_threads_agree_with_plain_search(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES // 4):
            rng = random.Random(seed)
            trial = Trial(
                self, LargerPuzzle(seed), seed, rng.choice(["none", "rotation", "symmetry"])
            )
            with self.subTest(seed=seed):
                if not trial.expect_plain_search():
                    continue
                for engine in ENGINES[:2] + [rng.choice(ENGINES[2:])]:
                    memory = rng.choice(["1G", "1G", "100K"])
                    trial.run(*engine, "count", "--threads", rng.choice("12"), "--memory", memory)
                trial.policy = lowered_thresholds(rng)
                trial.run("auto", "", "count", "--threads", rng.choice("12"))
