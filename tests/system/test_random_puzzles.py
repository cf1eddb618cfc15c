"""Every engine, in every mode, against a brute force on random small puzzles.

PZL_RANDOM_SEED is the first puzzle's seed and PZL_RANDOM_PUZZLES is how many to try. A failure
shows the puzzle, its seed and the command. Starting the program is most of the cost, so each puzzle
gets only some of the variations.
"""

import os
import random
import re
import tempfile
import unittest

from harness import json_lines, pzl
from random_puzzles.alike import Interchangeable, Spaced
from random_puzzles.classics import Apart, Guards, Ruler, Sack, Shop
from random_puzzles.colouring import Colouring
from random_puzzles.extended import extended, random_objective
from random_puzzles.featured import Grid, Mixed, Switches, Tour, Tray, Twins
from random_puzzles.lined import LargerLined, Lined, Wrapped
from random_puzzles.making import check_making
from random_puzzles.puzzle import LargerPuzzle, Puzzle
from random_puzzles.trial import METHODS, RULE_SAVINGS, SAVINGS, Trial
from random_puzzles.trial import eager_for_symmetry, lowered_thresholds, only

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
ENOUGH = 64  # To reach every method and choice.
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", ENOUGH))

AUTO, BACKTRACK, DLX, SAT = [(engine, "") for engine in ("auto", "backtrack", "dlx", "sat")]
BITSETS = [("bitset", simd) for simd in ("scalar", "avx2", "avx512")]
ENGINES = [AUTO, BACKTRACK, DLX, SAT, *BITSETS]
BOUNDS = [[], ["--no-memo"], ["--memory", "4K"]]
FEATURED = {3: Grid, 7: Tour, 11: Switches, 15: Twins}  # By the seed's remainder.
# A prime number of them, so that each meets every extension.
EXTENDED = [Puzzle, Mixed, Tour, Sack, Puzzle, Shop, Mixed, Tray, Apart, Puzzle, Ruler, Mixed]
EXTENDED += [Guards, Twins, Puzzle, Colouring, Mixed]

# What --stats must report somewhere: every method as the one that ends a run, every kind of choice
# and every saving.
FOR_THE_BEST = {"branch-and-bound", "best-layers"}
CHOICES = "skip start postpone lead return settle restart drop accept finish schedule split slice"


def general(seed):
    return FEATURED.get(seed % 16, Puzzle)(seed)


def bounds(rng, engine, choices=BOUNDS):
    """No clauses fit in so little memory."""
    return rng.choice([flags for flags in choices if engine != SAT or "--memory" not in flags])


class RandomPuzzles(unittest.TestCase):
    def setUp(self):
        self.reached = set()

    def trial(self, puzzle, seed, up_to):
        trial = Trial(self, puzzle, seed, up_to if puzzle.has_visible_board() else "none")
        trial.expect_brute_force()
        return trial

    def assert_reached(self, wanted):
        if PUZZLES >= ENOUGH:
            self.assertFalse(wanted - self.reached, "these were never reached")

    def check(self, seed):
        puzzle, rng = general(seed), random.Random(seed)

        def threads():
            return ["--threads", rng.choice("1123")]

        plain = self.trial(puzzle, seed, "none")
        for engine in ENGINES:
            plain.check_listing(*engine, *threads(), *bounds(rng, engine))
        for engine in [AUTO, BACKTRACK, DLX, *rng.sample(BITSETS, 2)]:
            plain.check_count(*engine, *threads())
            plain.check_count(*engine, *threads(), *rng.choice(BOUNDS[1:]))
        rng.choice([plain.check_count, plain.check_limit])(*SAT, *threads())
        for up_to in ("rotation", "symmetry") if puzzle.board else ():
            grouped = self.trial(puzzle, seed, up_to)
            grouped.check_listing(*rng.choice(ENGINES), *threads())
            for engine in [AUTO, BACKTRACK, DLX, rng.choice(BITSETS)]:
                grouped.check_count(*engine, *threads(), *rng.choice(BOUNDS))
            grouped.check_any(*SAT, *threads())

    def test_engines_agree_with_brute_force(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            with self.subTest(seed=seed):
                self.check(seed)

    def test_every_choice_is_reached_and_agrees_with_brute_force(self):
        for seed in range(FIRST_SEED, FIRST_SEED + 2 * PUZZLES):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                puzzle, rng = (general if seed % 4 else Colouring)(seed), random.Random(seed)
                trial = self.trial(puzzle, seed, rng.choice(["none", "rotation", "symmetry"]))
                engine = rng.choice(["backtrack", "dlx", "bitset", "sat"])
                long_runs = rng.sample([trial.check_checkpoint, trial.check_shards], 2)
                trial.check_choices("auto", folder, long_runs[:1])
                trial.check_choices(engine, folder, long_runs[1:] if engine != "sat" else [])
                trial.check_method("restarts")
        self.assert_reached({*METHODS, *CHOICES.split(), *SAVINGS} - FOR_THE_BEST)

    def test_symmetries_of_the_rules_agree_with_brute_force(self):
        kinds = [Interchangeable, general, Interchangeable, Spaced, Tray, Interchangeable, Lined]
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                puzzle, rng = kinds[seed % len(kinds)](seed), random.Random(seed)
                trial = self.trial(puzzle, seed, rng.choice(["none", "symmetry"]))
                for check in (trial.check_count, trial.check_count, trial.check_limit):
                    trial.policy = eager_for_symmetry(rng)
                    check(*rng.choice(ENGINES), "--threads", rng.choice("112"))
                trial.check_checkpoint("auto", folder)
        self.assert_reached(set(RULE_SAVINGS))

    def check_lined(self, seed, folder):
        puzzle, rng = (Wrapped if seed % 3 == 0 else Lined)(seed), random.Random(seed)
        trials = [self.trial(puzzle, seed, up_to) for up_to in ("none", "rotation", "symmetry")]
        for engine in [AUTO, BACKTRACK, DLX, SAT, rng.choice(BITSETS)]:
            flags = ["--threads", rng.choice("1123"), *bounds(rng, engine)]
            trials[0].check_listing(*engine, *flags)
            rng.choice(trials).check_count(*engine, *flags)
        rng.choice(trials[1:]).check_listing(*rng.choice(ENGINES))
        rng.choice(trials).check_method("slot-layers", Trial.check_count)
        trial = rng.choice(trials)
        long_run = rng.choice([trial.check_checkpoint, trial.check_shards])
        trial.check_choices("auto", folder, [long_run])
        if len(puzzle.solutions) <= 12:
            trials[0].check_cnf()
        if puzzle.solutions:
            trials[0].check_drawing(folder)

    def test_links_regions_and_wrapping_agree_with_brute_force(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                self.check_lined(seed, folder)
                if seed % 2 == 0:
                    self.check_extended(Wrapped if seed % 8 == 0 else Lined, seed // 2, folder)
        self.assert_reached({"backtrack", "dlx", "bitset", "sat", "slot-layers", "Burnside"})

    def test_layers_agree_with_plain_search_on_links_and_regions(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES // 4):
            trial = Trial(self, LargerLined(seed), seed, ["none", "none", "symmetry"][seed % 3])
            with self.subTest(seed=seed):
                if trial.expect_plain_search():
                    trial.check_count(*AUTO, "--threads", "2")
                    trial.check_method("slot-layers", Trial.check_count)

    def check_extended(self, kind, seed, folder):
        with_helpers, with_objective = [(False, True), (True, False), (True, True)][seed % 3]
        puzzle = extended(kind(seed), with_helpers, with_objective)
        rng = random.Random(seed)
        trials = [self.trial(puzzle, seed, "none")]
        if puzzle.has_visible_board():
            trials.append(self.trial(puzzle, seed, rng.choice(["rotation", "symmetry"])))
        for engine in [SAT, rng.choice([AUTO, BACKTRACK]), rng.choice([DLX, *BITSETS[:1]])]:
            flags = ["--threads", rng.choice("1123"), *bounds(rng, engine, [[]] + BOUNDS)]
            rng.choice(trials).check_any(*engine, *flags)
        for method in sorted(FOR_THE_BEST) if with_objective else ["restarts"]:
            rng.choice(trials).check_method(method)
        for trial in trials:
            trial.policy = lowered_thresholds(rng)
            trial.check_any(*AUTO, "--threads", rng.choice("12"))
        if not with_objective and len(puzzle.solutions) <= 12:
            trials[0].check_cnf()
        if rng.random() < 0.5:
            rng.choice(trials).check_batch(rng.choice(["auto", "sat"]), folder)

    def test_objectives_and_helpers_agree_with_brute_force(self):
        for seed in range(FIRST_SEED, FIRST_SEED + 3 * PUZZLES // 2):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                self.check_extended(EXTENDED[seed % len(EXTENDED)], seed, folder)
        self.assert_reached(FOR_THE_BEST | {"sat", "restarts"})

    def test_made_puzzles_are_unique_and_minimal(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            puzzle = [general, Lined, Wrapped, Mixed][seed % 4](seed)
            if seed % 5 == 0:
                puzzle = extended(puzzle, with_helpers=True, with_objective=False)
            engines = ["auto", random.Random(seed).choice(["backtrack", "dlx", "bitset", "sat"])]
            with self.subTest(seed=seed):
                self.reached.add(check_making(self, puzzle, seed, engines))
        self.assert_reached({"value_at", "piece_at", "degree_at", "area_at", "impossible"})

    def test_long_runs_refuse_what_they_cannot_count(self):
        plain = "var a, b in 0..3\nrequire a < b\n"
        for name, text, flags in [
            ("sat", plain, ["--engine", "sat"]),
            ("objective|minimise", plain + "minimise b", []),
            ("helper", plain + "helper var h in 0..3\nrequire h < b", []),
        ]:
            for way in (["--shard", "1/2"], ["--checkpoint", "saved"], ["--estimate"]):
                with self.subTest(name=name, way=way), tempfile.TemporaryDirectory() as folder:
                    done = pzl("count", "-", *flags, *way, stdin=text, cwd=folder)
                    self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
                    self.assertRegex(done.stderr, name)

    def test_layers_and_threads_agree_with_plain_search(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES // 4):
            rng = random.Random(seed)
            trial = Trial(
                self, LargerPuzzle(seed), seed, rng.choice(["none", "rotation", "symmetry"])
            )
            with self.subTest(seed=seed):
                if not trial.expect_plain_search():
                    continue
                for engine in [AUTO, BACKTRACK, rng.choice([DLX, *BITSETS])]:
                    memory = rng.choice(["1G", "1G", "100K"])
                    trial.check_count(*engine, "--threads", rng.choice("12"), "--memory", memory)
                trial.policy = lowered_thresholds(rng)
                trial.check_count(*AUTO, "--threads", rng.choice("12"))
                self.check_larger_objective(trial)

    def check_slices(self, text, count, rng, memories=("1G", "1G", "200K")):
        """The count, the work and the choices are the same on any number of threads."""
        for method, engine in [("slot-layers", "auto"), ("item-layers", "dlx")]:
            policy = f"{only(method)},slices_after=0,slice_states={rng.choice([1, 1, 4])}"
            flags = ["--engine", engine, "--memory", rng.choice(memories), "--stats"]
            reports = []
            for threads in ("1", rng.choice("239")):
                args = ["count", "-", "--up-to", "none", "--threads", threads, *flags]
                done = pzl(*args, stdin=text, env={"PZL_POLICY": policy})
                self.assertEqual(done.stdout, f"{count}\n", f"{policy} {args}\n{text}")
                # A search's work may vary once it has threads.
                alone = re.split("choice: (?:drop|settle)", done.stderr)[0]
                reports.append(re.findall(rf"^(?:choice: \w+|ran:) {method}[^(\n]*", alone, re.M))
            self.assertEqual(*reports, f"{policy} {args}\n{text}")
            self.reached |= {method for line in reports[0] if line.startswith("choice: slice")}

    def test_slices_agree_with_plain_search_on_any_threads(self):
        kings = "board box(8, 8)\nvalues 0..1\n"
        kings += "for c in board { require [c + d <= 1 for d in around(c)] }"
        # OEIS A063443. With too little memory, a search would have to visit them all.
        self.check_slices(kings, 1_355_115_601, random.Random(FIRST_SEED), ["1G"])
        self.assertEqual(self.reached, {"slot-layers", "item-layers"})
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES // 4):
            trial = Trial(self, (LargerPuzzle if seed % 4 else LargerLined)(seed), seed, "none")
            with self.subTest(seed=seed):
                if trial.expect_plain_search():
                    self.check_slices(trial.puzzle.text, trial.count, trial.rng)

    def check_larger_objective(self, trial):
        """Plain search, with the best value as a rule, must find just as many solutions."""
        puzzle, number = trial.puzzle, random_objective(trial.puzzle)
        if number.constant:
            return
        word, symbol = trial.rng.choice([("minimise", "<="), ("maximise", ">=")])
        objective = f"{word} {number.text}"
        puzzle.rules.append(objective)
        done = trial.call(*SAT, "count", "--limit", "1")
        self.assertEqual(done.returncode, 0, done.stderr + trial.context)
        puzzle.best = json_lines(done.stdout)[-1].get("best")
        if puzzle.best is None and "may be a fraction" in done.stderr:
            return  # If it folds to a constant, `//` refuses it.
        bound = f"{symbol} {puzzle.best}" if puzzle.best else f"== ({number.text})"
        puzzle.rules[-1] = f"require ({number.text}) // 1 {bound}"
        if trial.expect_plain_search():
            self.assertEqual(trial.count == "0", puzzle.best is None, trial.context)
            puzzle.rules[-1] = objective
            trial.policy = only(trial.rng.choice(sorted(FOR_THE_BEST)))
            trial.check_count(*AUTO, "--threads", trial.rng.choice("12"))
