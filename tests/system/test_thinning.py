"""pzl make with clues of awkward kinds: the puzzle is unique and minimal, by brute force."""

import unittest
from itertools import product

from harness import json_lines, pzl

ROW = "board box(5, 1)\nvalues 0..2\n"
ROWS = list(product(range(3), repeat=5))


def after(row, x):
    return row[(x + 1) % 5]


# Each has its rules, every filling as (visible part, helpers), and what a clue says at x.
KINDS = {
    "huge": (
        ROW + "def told(c) = c * 10 ** 30 + 7 ** (20 * board[(c.x + 1) % 5])\n",
        [(row, ()) for row in ROWS],
        lambda row, _, x: row[x] * 10**30 + 7 ** (20 * after(row, x)),
    ),
    "text": (
        ROW + 'def told(c) = "lo" if c == 0 else "mid" if c == 1 else "hi"\n'
        "require sum(board) == 5\n",
        [(row, ()) for row in ROWS if sum(row) == 5],
        lambda row, _, x: ["lo", "mid", "hi"][row[x]],
    ),
    "undefined": (
        ROW + "def told(c) = 6 // c\nrequire count(c == 0 for c in board) == 1\n",
        [(row, ()) for row in ROWS if row.count(0) == 1],
        lambda row, _, x: 6 // row[x] if row[x] else None,
    ),
    "helpers": (
        ROW + "helper var h[5] in 0..1\nrequire sum(h) == 1\nrequire sum(board) % 3 == 0\n"
        "def told(c) = c + h[c.x]\n",
        [(r, h) for r in ROWS for h in product((0, 1), repeat=5) if sum(h) == 1 > sum(r) % 3],
        lambda row, helpers, x: row[x] + helpers[x],
    ),
}


class Thinning(unittest.TestCase):
    def test_awkward_clues_are_all_needed_and_enough(self):
        for (kind, (rules, fillings, told)), engine in product(KINDS.items(), ["backtrack", "sat"]):

            def count(clues):
                agree = [f for f in fillings if all(str(told(*f, x)) == clues[x] for x in clues)]
                return len({visible for visible, _ in agree})

            with self.subTest(kind=kind, engine=engine):
                text = rules + 'givens """\n. . . . .\n""" by told\n'
                flags = ["--count", 6, "--seed", 1, "--engine", engine, "--json"]
                done = pzl("make", "-", *flags, stdin=text)
                self.assertEqual(done.returncode, 0, done.stderr)
                for made in json_lines(done.stdout):
                    marks = made["text"].split('"""')[1].split()
                    clues = {x: mark for x, mark in enumerate(marks) if mark != "."}
                    self.assertEqual(count(clues), 1, marks)
                    for gone in clues:
                        self.assertGreater(count({x: clues[x] for x in clues if x != gone}), 1)
