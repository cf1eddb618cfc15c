"""The steps that `pzl hint` finds, and the grade.

PZL_RANDOM_SEED and PZL_RANDOM_PUZZLES are as in test_random_puzzles.py.
"""

import os
import random
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, json_lines, pzl
from random_puzzles.hints import HintedLined, HintedPuzzle, HintedWrapped, PathCheck

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", 40))
KINDS = [HintedPuzzle, HintedLined, HintedPuzzle, HintedWrapped, HintedPuzzle]
ENGINES = ["sat", "backtrack", "dlx", "bitset"]
# The engines then get every question that propagation does not settle.
NO_SHORT_SEARCH = {"PZL_POLICY": "batch_glance=0"}


class RandomPaths(unittest.TestCase):
    def check(self, seed, folder):
        puzzle, rng = KINDS[seed % len(KINDS)](seed), random.Random(seed)
        if not puzzle.solutions:
            return
        check, args = PathCheck(self, puzzle), ["hint", "-", "--all", "--json"]
        slots = puzzle.visible_slots(rng.choice(puzzle.solutions))
        entries = [entry for entry in slots if str(entry[0]).startswith(("v", "cell"))]
        if entries and not puzzle.pieces and rng.random() < 0.3:
            slot, value = rng.choice(entries)
            check.enter(slot, value)
            args.append(Path(folder, "position"))
            args[-1].write_text(f"{slot} = {value}\n", encoding="utf-8")
        with self.subTest(seed=seed, text=puzzle.text):
            done = pzl(*args, stdin=puzzle.text)
            self.assertEqual(done.returncode, 0, done.stderr)
            *steps, last = json_lines(done.stdout)
            for step in steps:
                check.check_step(step)
            check.check_end(last, len(steps))

            engine = ENGINES[seed % len(ENGINES)]
            flags = ["--engine", engine, "--threads", rng.choice("123")]
            env = NO_SHORT_SEARCH | {"PZL_SIMD": rng.choice(["scalar", "avx2"])}
            again = pzl(*args, *flags, stdin=puzzle.text, env=env)
            if not (engine == "bitset" and again.returncode == 2 and "bitset" in again.stderr):
                self.assertEqual(again.stdout, done.stdout, f"{flags} {again.stderr}")

    def test_every_step_agrees_with_brute_force_on_every_engine(self):
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
                self.check(seed, folder)
