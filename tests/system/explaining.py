"""What the tests of check, why, model and trace share."""

import functools
import itertools
import tempfile
import unittest
from pathlib import Path

from harness import CASES, json_lines, pzl

PANDITAH = CASES / "founding" / "panditah.pzl"
PYRAMID = CASES / "founding" / "pyramid.pzl"
WORD_SUM = CASES / "founding" / "send-more-money.pzl"
SUDOKU = CASES / "digits" / "sudoku-6x6.pzl"
QUEENS = CASES / "digits" / "queens.pzl"
HEXES = CASES / "pieces" / "tetrahexes.pzl"
DOMINOES = CASES / "pieces" / "dominoes.pzl"
FORMATS = CASES / "formats"

LATIN = 'board box(4, 4)\nvalues 1..4\nfor l in rows + columns { require "once": distinct(l) }\n'

# A set of weights can balance a load if they can be put in the two pans, or left off, to make it.
WEIGHTS = """var weight[3] in 1..9
helper var pan[6][3] in -1..1
require "in order": [a < b for a, b in windows(weight, 2)]
for load in 1..6 { require "weighs": sum(w * p for w, p in zip(weight, pan[load - 1])) == load }
"""
HOLES = """board box(3, 2)
values 0..1
optional board
helper piece D "##" copies any
require "two holes": sum(board) == 2
for c in board { require "bare": (c == 1) == (owner(c) == "") }
"""

ENGINES = ("auto", "backtrack", "bitset", "sat")


def loads_missed(weights):
    """The loads of WEIGHTS that these cannot balance."""
    sums = {
        sum(w * p for w, p in zip(weights, pans)) for pans in itertools.product((-1, 0, 1), repeat=3)
    }
    return set(range(1, 7)) - sums


@functools.cache
def latin_squares():
    """All 576 solutions of LATIN, in board order."""
    squares = [[]]
    for _ in range(4):
        squares = [
            square + [row]
            for square in squares
            for row in itertools.permutations(range(1, 5))
            if all(a != b for above in square for a, b in zip(above, row))
        ]
    return [sum(square, ()) for square in squares]


def latin_solutions(givens):
    return [square for square in latin_squares() if all(square[i] == v for i, v in givens.items())]


def latin_picture(givens, blank):
    return "/".join("".join(str(givens.get(4 * y + x, blank)) for x in range(4)) for y in range(4))


def latin_cell(index):
    return f"cell({index % 4}, {index // 4})"


class ExplainCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, puzzle):
        """A path for a puzzle that is given as a path or as its text."""
        if isinstance(puzzle, Path):
            return puzzle
        path = self.folder / "puzzle.pzl"
        path.write_text(puzzle, encoding="utf-8")
        return path

    def output(self, verb, puzzle, *flags, stdin=None, status=0):
        """What a run that ends with this status printed: on stderr for bad input, or else stdout."""
        done = pzl(verb, self.file(puzzle), *flags, "--threads", 1, stdin=stdin)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def json(self, verb, puzzle, *flags, **keywords):
        return json_lines(self.output(verb, puzzle, *flags, "--json", **keywords))

    def assert_has(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)
