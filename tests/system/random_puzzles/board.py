"""A board. Its cells are numbered in reading order."""

from itertools import combinations, product

from .lattices import STEPS, minus, plus, reading_order

NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def picture(marks):
    """A picture with at least two rows and two columns, so that it is read in the plain way."""
    width, height, depth = (max(p[axis] for p in marks) + 1 for axis in range(3))

    def row(y, z):
        return " ".join(str(marks.get((x, y, z), ".")) for x in range(max(width, 2)))

    rows = (" | ".join(row(y, z) for z in range(depth)) for y in range(max(height, 2)))
    return '"""\n' + "".join(f"  {text}\n" for text in rows) + '"""'


def blob(rng, lattice, size, start=(0, 0, 0), within=None):
    """Up to `size` connected cells."""
    cells = [start]
    while len(cells) < size:
        edge = [p for cell in cells for p in lattice.neighbours(cell) if p not in cells]
        edge = [p for p in edge if within is None or p in within]
        if not edge:
            break
        cells.append(rng.choice(edge))
    return cells


def symmetric_blob(rng, lattice, size):
    cells = set(blob(rng, lattice, rng.randint(1, max(1, size // 2))))
    motions = rng.sample(lattice.motions, rng.randint(1, 2))
    while len(cells) <= size:
        images = {motion.apply(p) for motion in motions for p in cells}
        if images <= cells:
            return cells
        cells |= images
    return None


def random_positions(rng, lattice, size):
    """At most `size` cells, none with a negative coordinate; often a symmetric shape."""
    while True:
        kind = rng.random()
        if kind < 0.4:
            depth = rng.randint(1, 2) if lattice.axes == 3 else 1
            box = product(range(rng.randint(1, 6)), range(rng.randint(1, 4)), range(depth))
            cells = list(filter(lattice.is_cell, box))
        else:
            cells = (symmetric_blob if kind < 0.85 else blob)(rng, lattice, size)
        if cells and size // 2 <= len(cells) <= size:
            corner = [min(p[axis] for p in cells) // 2 * 2 for axis in range(3)]
            return sorted((minus(p, corner) for p in cells), key=reading_order)


class Board:
    def __init__(self, rng, lattice, size):
        self.lattice, self.steps = lattice, []
        self.positions = random_positions(rng, lattice, size)
        self.index = {p: cell for cell, p in enumerate(self.positions)}
        self.cells = range(len(self.positions))
        self.named = rng.random() < 0.5
        self.optional = set()
        if self.named:
            self.statement = "board " + picture(dict(zip(self.positions, NAMES)))
        else:
            self.statement = "board " + self.listed(rng.sample(self.cells, len(self.cells)) + [0])

    def call(self, cell):
        return f"cell({', '.join(map(str, self.positions[cell][: self.lattice.axes]))})"

    def listed(self, cells):
        return f"[{', '.join(map(self.call, cells))}]"

    def among(self, positions):
        return sorted({self.index[p] for p in positions if p in self.index})

    def neighbours(self, cell):
        return self.among(self.lattice.neighbours(self.positions[cell]))

    def around(self, cell):
        near = self.among(plus(self.positions[cell], step) for step in STEPS)
        return [other for other in near if other != cell]

    def keeps_seams(self, motion):
        return True

    def adjacent(self):
        return [[a, b] for a, b in combinations(self.cells, 2) if b in self.neighbours(a)]

    def ray(self, cell, step):
        found, p = [], plus(self.positions[cell], step)
        while self.index.get(p) not in (None, cell):
            found.append(self.index[p])
            p = plus(p, step)
        return found

    def lines(self, dx, dy):
        """A run starts after a gap or, if it closes, at its first cell."""
        step, found = (dx, dy, 0), []
        for cell, p in enumerate(self.positions):
            run, before = [cell, *self.ray(cell, step)], self.index.get(minus(p, step))
            if before is None or (before == run[-1] and cell == min(run)):
                found.append(run)
        return found

    def blocks(self, width, height):
        found = {}
        for cell, (x, y, z) in enumerate(self.positions):
            found.setdefault((z, y // height, x // width), []).append(cell)
        return [found[place] for place in sorted(found)]

    def patches(self, width, height):
        steps, found = [(x, y, 0) for y in range(height) for x in range(width)], {}
        for p in self.positions:
            patch = [self.index.get(plus(p, step)) for step in steps]
            if len(set(patch) - {None}) == len(steps):
                found.setdefault(frozenset(patch), patch)
        return list(found.values())

    def is_connected(self, cells):
        left = set(cells)
        pending = [left.pop()] if left else []
        while pending:
            reached = left.intersection(self.neighbours(pending.pop()))
            left -= reached
            pending += reached
        return not left
