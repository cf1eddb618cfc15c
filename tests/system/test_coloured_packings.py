"""Random packings whose pieces put values on the board, against a brute force.

Their rules read what covers a cell together with what it holds, which the matrix turns into
dropped options.
"""

import itertools
import os
import random
import unittest

from harness import pzl

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", 40))
VALUES = range(3)
# Each is a rule on a cell c, and what it says of the cell's owner, its value and a number k.
RULES = [
    ('owner(c) == "" implies c == {k}', lambda owner, value, k: owner or value == k),
    ('owner(c) == "" implies c != {k}', lambda owner, value, k: owner or value != k),
    ('owner(c) == "A" implies c != {k}', lambda owner, value, k: owner != "A" or value != k),
    ('owner(c) != "" or c > {k}', lambda owner, value, k: owner or value > k),
    ("c != {k}", lambda owner, value, k: value != k),
]


class Strip:
    """A row of cells, and straight pieces that may lie either way round."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.length = rng.randint(5, 7)
        self.optional = [x for x in range(self.length) if rng.random() < 0.8]
        self.pieces = {}
        for name in "ABC"[: rng.randint(1, 3)]:
            marks = "#" if rng.random() < 0.1 else "012"
            fewest = rng.randint(0, 1)
            shape = tuple(rng.choice(marks) for _ in range(rng.randint(1, 3)))
            self.pieces[name] = shape, fewest, max(1, fewest + rng.randint(0, 2))
        self.rules = [
            (x, *rng.choices(RULES, [8, 1, 2, 2, 1])[0], rng.choice(VALUES))
            for x in range(self.length)
            for _ in range(rng.choice([0, 1, 1, 1, 2]))
        ]
        self.most_ones = rng.choice([None, None, 1, 2, 3])

    def text(self):
        row = " ".join("+" if x in self.optional else "#" for x in range(self.length))
        lines = [f'let row = """\n  {row}\n"""', "board row", "values [0, 1, 2]"]
        if self.optional:
            lines.append('optional marked(row, "+")')
        for name, (shape, fewest, most) in self.pieces.items():
            lines.append(f'piece {name} """\n  {" ".join(shape)}\n""" copies {fewest}..{most}')
        for x, rule, _, k in self.rules:
            lines.append(f"for c in [cell({x}, 0)] {{ require {rule.format(k=k)} }}")
        if self.most_ones:
            lines.append(f"require count(c == 1 for c in board) <= {self.most_ones}")
        return "\n".join(lines) + "\n"

    def packings(self, cells=(), used=""):
        """Each is a pair for every cell: its owner, and the mark that is put on it."""
        if len(cells) >= self.length:
            enough = all(used.count(name) >= piece[1] for name, piece in self.pieces.items())
            if len(cells) == self.length and enough:
                yield cells
            return
        if len(cells) in self.optional:
            yield from self.packings((*cells, ("", "#")), used)
        for name, (shape, _, _) in self.pieces.items():
            for way in {shape, shape[::-1]} if used.count(name) < self.pieces[name][2] else ():
                yield from self.packings((*cells, *((name, mark) for mark in way)), used + name)

    def values_of(self, x, owner, mark):
        return [
            value
            for value in (VALUES if mark == "#" else [int(mark)])
            if all(holds(owner, value, k) for at, _, holds, k in self.rules if at == x)
        ]

    def count(self):
        return sum(
            values.count(1) <= (self.most_ones or self.length)
            for cells in self.packings()
            for values in itertools.product(*(self.values_of(x, *c) for x, c in enumerate(cells)))
        )


class ColouredPackings(unittest.TestCase):
    def test_matrices_agree_with_brute_force(self):
        solvable = 0
        for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
            strip = Strip(seed)
            count = strip.count()
            solvable += count > 0
            for engine, policy in ("dlx", ""), ("bitset", "dense_from=0"):
                with self.subTest(seed=seed, engine=engine):
                    flags = ["--engine", engine, "--no-memo", "--up-to", "none"]
                    done = pzl("count", "-", *flags, stdin=strip.text(), env={"PZL_POLICY": policy})
                    self.assertEqual(done.stdout, f"{count}\n", done.stderr + strip.text())
        self.assertGreater(solvable, PUZZLES // 2)


if __name__ == "__main__":
    unittest.main()
