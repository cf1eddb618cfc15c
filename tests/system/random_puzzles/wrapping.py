"""A board whose edges are joined."""

from itertools import combinations, permutations
from math import prod

from .board import Board
from .lattices import is_odd, minus, plus

UNITS = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]


def determinant(rows):
    return sum(
        (-1) ** is_odd(order) * prod(row[at] for row, at in zip(rows, order))
        for order in permutations(range(3))
    )


class Folded:
    """Maps positions to cells. Two are one if their difference is a whole sum of the steps."""

    def __init__(self, steps, positions):
        self.steps, self.keys = steps, {}
        bases = ([*steps, *rest] for rest in combinations(UNITS, 3 - len(steps)))
        self.basis = next(filter(determinant, bases), None)
        self.cells = {self.key(p): cell for cell, p in enumerate(positions)} if self.basis else {}

    def key(self, position):
        """Its coordinates in the basis by Cramer's rule, less the whole steps."""
        if position not in self.keys:
            basis, size = self.basis, determinant(self.basis)
            tops = [determinant(basis[:at] + [position] + basis[at + 1:]) for at in range(3)]
            wrapped = len(self.steps)
            self.keys[position] = (*(top % size for top in tops[:wrapped]), *tops[wrapped:])
        return self.keys[position]

    def __contains__(self, position):
        return self.key(position) in self.cells

    def __getitem__(self, position):
        return self.cells[self.key(position)]

    def get(self, position):
        return self.cells.get(self.key(position))


def random_steps(rng, board):
    """Mostly the board's own width, height or depth, so that the seam has cells on both sides."""
    steps, axes = [], range(board.lattice.axes)
    for axis in rng.sample(axes, rng.randint(1, len(axes))):
        along = [p[axis] for p in board.positions]
        step = [rng.choice([0, 0, 0, 0, 1, -1, 2]) * (other in axes) for other in range(3)]
        extent = max(along) - min(along) + rng.choice([1, 1, 1, 1, 2])
        step[axis] = extent * rng.choice([1, 1, -1])
        steps.append(tuple(step))
    return steps


class WrappedBoard(Board):
    def __init__(self, rng, lattice, size):
        while True:
            super().__init__(rng, lattice, size)
            self.steps = random_steps(rng, self)
            self.index = Folded(self.steps, self.positions)
            if self.is_sound():
                break
        written = self.steps + [plus(*rng.choices(self.steps, k=2))] * (rng.random() < 0.15)
        for step in rng.sample(written, len(written)):
            self.statement += f"\nwrap {list(step[: lattice.axes])}"

    def is_sound(self):
        return (
            all(map(self.lattice.is_shift, self.steps))
            and len(self.index.cells) == len(self.cells)
            and not any(cell in self.neighbours(cell) for cell in self.cells)
        )

    def call(self, cell):
        """One of the positions that are this cell."""
        position = self.positions[cell]
        if self.steps and cell % 3 == 1:
            position = minus(position, self.steps[cell % len(self.steps)])
        return f"cell({', '.join(map(str, position[: self.lattice.axes]))})"

    def keeps_seams(self, motion):
        origin = motion.apply((0, 0, 0))
        images = (minus(motion.apply(step), origin) for step in self.steps)
        return all(self.index.key(image) == (0, 0, 0) for image in images)
