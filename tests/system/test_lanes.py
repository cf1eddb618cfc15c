"""Files of givens that are searched side by side, against a brute force.

PZL_RANDOM_SEED and PZL_RANDOM_PUZZLES are as in test_random_puzzles.py.
"""

import os
import random
import re
import tempfile
import unittest
from pathlib import Path

from harness import pzl

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", 64)) // 6


def fillings(side, houses):
    """Every grid with its first row in order, and no digit twice in a house."""
    grids = ["12345"[:side]]
    for cell in range(side, side * side):
        earlier = {other for house in houses if cell in house for other in house if other < cell}
        grids = [
            grid + digit
            for grid in grids
            for digit in sorted(set("12345"[:side]) - {grid[other] for other in earlier})
        ]
    return grids


def random_rules(rng):
    """A Latin square with more houses, some of them short, and all its solutions."""
    side = rng.choice([4, 5])
    cells = range(side * side)
    shift = rng.choice([1, -1])
    planted = [(cell // side + shift * cell) % side for cell in cells]
    extra = []
    for _ in range(rng.randint(1, 5)):
        digits = range(side if rng.random() < 0.7 else side - 1)
        extra.append([rng.choice([c for c in cells if planted[c] == digit]) for digit in digits])
    text = f'use "std/latin.pzl" with n = {side}\n'
    for house in extra:
        listed = ", ".join(f"cell({cell % side}, {cell // side})" for cell in house)
        text += f"require distinct([{listed}])\n"
    text += f"for x in 0..{side - 1} {{ require cell(x, 0) == x + 1 }}\n"
    rows = [range(at * side, (at + 1) * side) for at in range(side)]
    columns = [cells[at::side] for at in range(side)]
    return side, text, fillings(side, rows + columns + extra)


def random_line(rng, side, grids):
    grid, share = rng.choice(grids), rng.choice([0.1, 0.3, 0.5, 0.5])
    marks = [digit if rng.random() < share else "." for digit in grid]
    if rng.random() < 0.2:
        marks[rng.randrange(len(marks))] = str(rng.randint(1, side))
    return "".join(marks)


class Lanes(unittest.TestCase):
    def check(self, seed, rules):
        rng = random.Random(seed)
        side, text, grids = random_rules(rng)
        rules.write_text(text)
        lines = [random_line(rng, side, grids) for _ in range(400)]
        found = [[grid for grid in grids if re.fullmatch(line, grid)] for line in lines]

        def answers(*args, **env):
            flags = ["--givens", "-", "--stats", "--threads", rng.choice("13")]
            done = pzl(*args, rules, *flags, stdin="\n".join(lines), env=env)
            self.assertRegex(done.stderr, r"ran: lanes, work [1-9]", text)
            return done.stdout.splitlines()

        # With no budget, the lanes leave every line that needs a branch to the other search.
        first = answers("solve", PZL_POLICY="bulk_glance=0")
        for answer, solutions in zip(first, found, strict=True):
            self.assertIn(answer, solutions or ["no solution"], text)
        for verb in ("count", "solve"):
            alone = answers(verb, "--json", PZL_POLICY="bulk_glance=0")
            self.assertEqual(answers(verb, "--json"), alone, text)
        counts = [str(len(solutions)) for solutions in found]
        capped = [count if int(count) < 2 else "at least 2" for count in counts]
        for simd in ("scalar", "avx2", "avx512"):
            env = {"PZL_SIMD": simd, "PZL_POLICY": f"bulk_glance={rng.choice([200, 2e7, 2e7])}"}
            self.assertEqual(answers("count", **env), counts, text)
            self.assertEqual(answers("count", "--limit", 2, **env), capped, text)
            self.assertEqual(answers("solve", **env), first, text)

    def test_random_houses_and_givens(self):
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            with self.subTest(seed=seed), tempfile.TemporaryDirectory() as folder:
                self.check(seed, Path(folder, "rules.pzl"))
