"""Puzzles whose rules have symmetries, or just fail to; and puzzles about where tiles lie."""

from itertools import permutations

from .board import Board
from .classics import Classic
from .lattices import SQUARE
from .puzzle import Puzzle, Var

# Each is valid in both languages, once `distinct` is supplied. a to d are entries of the list.
SHAPES = [
    "a != b",
    "a != b",
    "a <= b",
    "distinct([a, b, c])",
    "distinct([a, b, c, d])",
    "not distinct([a, b, c])",
    "distinct([a + 1, b, c - 1])",
    "distinct([abs(a - b), abs(c - d)])",
    "distinct([a - b, c - d, b - c])",
    "abs(a - b) != 1",
    "a + b + c == {k}",
    "a + b - c <= {k}",
    "2 * a + b + c != {k}",
    "(a + b + c) % 2 == 0",
    "(a + 2 * b + d) % 3 == 1",
    "a == b or c == d",
    "a == b or a == c",
    "a != 0 or b != 1 or c == 0",
    "a < b or c < d",
    "a * a + b * c > {k}",
    "a * b + c >= {k}",
    "max(a, b) > min(c, d)",
    "(a if b == c else d) != 1",
    "a // (b + 5) <= c - d",
    "a + b != c + d",
]


class Interchangeable(Classic):
    """Each rule comes with all its images under a few permutations, but perhaps for one."""

    def random_var(self):
        size, values = self.rng.choice([(4, 5), (4, 4), (5, 4), (5, 3), (6, 3), (8, 2), (9, 2)])
        first = self.rng.choice([0, 0, -1, 1])
        return Var(0, (size,), list(range(first, first + values)))

    def random_permutation(self, size):
        rng, images = self.rng, list(range(size))
        moved = rng.sample(images, rng.choice([2, 2, 3, size]))
        for source, target in zip(moved, moved[1:] + moved[:1]):
            images[source] = target
        return rng.choice([images, images, list(range(size))[::-1]])

    def add_rules(self):
        rng, size = self.rng, self.vars[0].size
        group = [self.random_permutation(size) for _ in range(rng.randint(1, 3))]
        for _ in range(rng.randint(1, 3)):
            orbit = [tuple(rng.sample(range(size), 4))]
            for member in orbit:
                images = {tuple(images[at] for at in member) for images in group}
                orbit += sorted(images - set(orbit))
            shape = rng.choice(SHAPES).format(k=rng.randint(1, 5))
            self.require_all(shape, orbit[rng.random() < 0.2:][:60])

    def require_all(self, shape, orbit):
        words = {"distinct": lambda entries: len(set(entries)) == len(entries)}
        holds = eval(f"lambda a, b, c, d: {shape}", words)
        kept = [
            solution
            for solution in self.solutions
            if all(holds(*(solution.vars[0][at] for at in member)) for member in orbit)
        ]
        if kept or self.rng.random() < 0.25:
            self.solutions = kept
            loop = f"for a, b, c, d in [[v0[at] for at in four] for four in {orbit}]"
            self.rules += [f"{loop.replace('(', '[').replace(')', ']')} {{ require {shape} }}"]


class Spaced(Puzzle):
    """Tiles, with rules that each ask where one of them lies, and at times one that does not."""

    def lay_out(self):
        rng = self.rng
        self.board = Board(rng, SQUARE, rng.randint(5, 8))
        cells = len(self.board.cells)
        self.tiles = sorted(rng.choices(range(rng.randint(2, 4)), k=cells))
        self.values = sorted(set(self.tiles))
        self.statements += [self.board.statement, f"tiles {self.tiles}"]
        self.solutions = list(self.candidates())
        return len(self.solutions) >= 10

    def random_rule(self):
        rng, cells = self.rng, len(self.board.cells)
        tile, other = rng.choice(self.values), rng.choice(self.values)
        gap, a, b = rng.randint(1, 3), *rng.choice(list(permutations(range(cells), 2)))

        def after_first(values):
            return values[values.index(tile) + gap:][:1]

        follows = f"board[index(board, {tile}) + {gap}]"
        both = f"board[at] == {tile} and board[at + {gap}] == {tile}"
        pairs = f"[{both} for at in 0..{cells - 1 - gap}]"
        return rng.choice(
            [(f"{follows} == {tile}", lambda v: after_first(v) == (tile,))] * 3
            + [(f"not any({pairs})", lambda v: (tile, tile) not in zip(v, v[gap:]))] * 3
            + [
                (f"{follows} != {tile}", lambda v: after_first(v) not in [(), (tile,)]),
                (f"{follows} == {other}", lambda v: after_first(v) == (other,)),
                (f"index(board, {tile}) % 2 == 0", lambda v: v.index(tile) % 2 == 0),
                (f"board[{a}] <= {tile}", lambda v: v[a] <= tile),
                (f"board[{a}] <= board[{b}]", lambda v: v[a] <= v[b]),
            ]
        )

    def add_rules(self):
        for _ in range(self.rng.randint(1, 4)):
            text, holds = self.random_rule()
            kept = [solution for solution in self.solutions if holds(solution.values)]
            if kept or self.rng.random() < 0.1:
                self.rules.append(f"require {text}")
                self.solutions = kept
