"""Pieces for a board, and every way to pack them."""

from dataclasses import dataclass
from typing import NamedTuple

from .board import NAMES, blob, picture
from .lattices import minus, plus, reading_order

ANY = 99


class Placement(NamedTuple):
    piece: str
    cells: tuple  # Ascending.
    puts: tuple  # Per cell, a value or None.


@dataclass
class Piece:
    name: str
    orientations: frozenset
    fewest: int
    most: int


def random_copies(rng):
    """The clause, and the fewest and most copies."""
    low = rng.randint(0, 1)
    high = low + rng.randint(0, 2)
    usual = [("", 1, 1)] * 3 + [("copies any", 0, ANY)] * 2
    return rng.choice(usual + [("copies 2", 2, 2), (f"copies {low}..{high}", low, high)])


def random_turning(rng):
    return rng.choice(["", "", "fixed", "onesided", "reversible"])


def cut_up(rng, board):
    """Shapes that together fill the board. A few are not connected."""
    left = list(board.positions)
    shapes = []
    while left:
        size = rng.choice([1, 2, 2, 3, 3, 4, 4, 5])
        if rng.random() < 0.1:
            shapes.append(rng.sample(left, min(size, len(left))))
        else:
            shapes.append(blob(rng, board.lattice, size, left[0], left))
        left = [p for p in left if p not in shapes[-1]]
    return shapes


def twin_of(rng, lattice, shape):
    motion = rng.choice([m for m in lattice.motions if m.mirrors] + lattice.motions[:3])
    image = {motion.apply(p): put for p, put in shape.items()}
    corner = [min(p[axis] for p in image) // 2 * 2 for axis in range(3)]
    return {minus(p, corner): put for p, put in image.items()}


def drawn_pieces(rng, board, marks):
    """Statements and pieces. Some cells put one of the `marks`."""
    statements, pieces, prefix = [], [], rng.choice(["P", "P", ""])

    def add(shape, copies, turning):
        name = f"{prefix}{len(pieces)}"
        drawing = picture({p: "#" if put is None else put for p, put in shape.items()})
        statements.append(f"piece {name} {drawing} {copies[0]} {turning}")
        pieces.append(Piece(name, board.lattice.orientations(shape, turning), *copies[1:]))

    for cells in cut_up(rng, board):
        shape = {p: rng.choice([None] + marks * 2) for p in cells}
        copies, turning = random_copies(rng), random_turning(rng)
        if rng.random() < 0.25:
            copies = rng.choice([("copies 0..1", 0, 1), ("copies any", 0, ANY), copies])
            add(
                twin_of(rng, board.lattice, shape),
                rng.choice([copies, random_copies(rng)]),
                turning,
            )
        add(shape, copies, turning)
    return statements, pieces


def twin_pieces(rng, board):
    """A shape and a moved copy of it, which is often its mirror twin."""
    lattice = board.lattice
    shape = dict.fromkeys(blob(rng, lattice, rng.randint(3, 4), board.positions[0], board.index))
    copies = rng.choice([("any", 0, ANY), ("0..1", 0, 1), ("0..2", 0, 2)])
    turning = rng.choice(["onesided", "onesided", "fixed"])
    shapes = {"L": shape, "R": twin_of(rng, lattice, shape)}
    statements, pieces = [], []
    for name, cells in shapes.items():
        drawing = picture(dict.fromkeys(cells, "#"))
        statements.append(f"piece {name} {drawing} copies {copies[0]} {turning}")
        pieces.append(Piece(name, lattice.orientations(cells, turning), *copies[1:]))
    return statements, pieces


def lettered_pieces(rng, board):
    """The pieces of one picture."""
    shapes = cut_up(rng, board)
    marks = {p: NAMES[at].lower() for at, shape in enumerate(shapes) for p in shape}
    copies, turning = random_copies(rng), random_turning(rng)
    pieces = [
        Piece(
            marks[shape[0]], board.lattice.orientations(dict.fromkeys(shape), turning), *copies[1:]
        )
        for shape in sorted(shapes, key=lambda shape: min(map(reading_order, shape)))
    ]
    return [f"pieces {picture(marks)} {copies[0]} {turning}"], pieces


def polyform_pieces(rng, board):
    """Every shape of a size. The language leaves their order open, so the names are not pzl's."""
    lattice, size, turning = board.lattice, rng.randint(2, 3), random_turning(rng)
    homes = [(x, y, 0) for x in (0, 1) for y in (0, 1)]
    shapes = {frozenset([p]) for p in homes if lattice.is_cell(p)}
    for _ in range(size - 1):
        shapes = {s | {n} for s in shapes for p in s for n in lattice.neighbours(p) if n not in s}
    classes = {lattice.orientations(dict.fromkeys(shape), turning) for shape in shapes}
    most = rng.choice([1, 2, ANY])
    pieces = [Piece(f"?{at}", poses, 0, most) for at, poses in enumerate(classes)]
    shapes = f'polyforms({size}, "{turning}")' if turning else f"polyforms({size})"
    return [f"pieces {shapes} copies 0..{most} {turning}"], pieces


def placements_of(piece, board):
    found = []
    for pose in piece.orientations:
        shape = sorted(pose, key=lambda entry: reading_order(entry[0]))
        for anchor in board.positions:
            shift = minus(anchor, shape[0][0])
            puts = {board.index.get(plus(p, shift)): put for p, put in shape}
            if board.lattice.is_shift(shift) and len(puts.keys() - {None}) == len(shape):
                found.append(Placement(piece.name, *zip(*sorted(puts.items()))))
    return sorted(set(found), key=str)


def packings(pieces, board):
    """Yields each set of placements that covers the board and keeps to the copies."""
    options = [(piece, p) for piece in pieces for p in placements_of(piece, board)]
    starting = [[(piece, p) for piece, p in options if p.cells[0] == cell] for cell in board.cells]

    def used(piece, laid):
        return sum(p.piece == piece.name for p in laid)

    def is_hopeless(cell, covered, laid):
        """Without this, a piece that cannot be laid may cost minutes."""
        owed = [piece for piece in pieces for _ in range(piece.fewest - used(piece, laid))]
        room = sum(later not in covered for later in board.cells[cell:])
        if sum(len(next(iter(piece.orientations))) for piece in owed) > room:
            return True
        free = (o for here in starting[cell:] for o in here if covered.isdisjoint(o[1].cells))
        return bool(owed) and not {p.name for p in owed} <= {piece.name for piece, _ in free}

    def extend(cell, covered, laid):
        if is_hopeless(cell, covered, laid):
            return
        if cell == len(board.cells):
            yield frozenset(laid)
            return
        if cell in covered or cell in board.optional:
            yield from extend(cell + 1, covered, laid)
        for piece, placement in starting[cell]:
            if covered.isdisjoint(placement.cells) and used(piece, laid) < piece.most:
                yield from extend(cell + 1, covered.union(placement.cells), laid + [placement])

    return extend(0, frozenset(), [])
