"""Classes of solutions, straight from the definition in the language reference."""

from .lattices import minus, plus
from .pieces import Placement


def renaming(lattice, pieces, motion):
    """Per piece, the name of its image. A piece with no mirror twin is left out."""

    def with_orientations(orientations):
        return [piece.name for piece in pieces if piece.orientations == orientations]

    names = {}
    for piece in pieces:
        image = frozenset(lattice.moved(pose, motion) for pose in piece.orientations)
        names.update(zip(with_orientations(piece.orientations), with_orientations(image)))
    return names


def board_motions(board, pieces, up_to):
    """Per motion of the board, where each cell goes and what each piece becomes."""
    for motion in board.lattice.motions:
        if (motion.mirrors and up_to == "rotation") or not board.keeps_seams(motion):
            continue
        images = [motion.apply(p) for p in board.positions]
        for shift in filter(board.lattice.is_shift, (minus(p, images[0]) for p in board.positions)):
            cells = [board.index.get(plus(p, shift)) for p in images]
            if None not in cells and {cells[cell] for cell in board.optional} == board.optional:
                yield cells, renaming(board.lattice, pieces, motion)


def image_of(solution, cells, names):
    def moved(placement):
        entries = sorted(zip((cells[cell] for cell in placement.cells), placement.puts))
        return Placement(names.get(placement.piece), *zip(*entries))

    links = [(tuple(sorted((cells[a], cells[b]))), value) for (a, b), value in solution.links]
    return solution._replace(
        values=tuple(value for _, value in sorted(zip(cells, solution.values))),
        placements=frozenset(map(moved, solution.placements)),
        links=tuple(sorted(links)),
        cut=frozenset(frozenset(cells[cell] for cell in part) for part in solution.cut),
    )


def classes(solutions, board, pieces, up_to):
    motions = list(board_motions(board, pieces, up_to))
    left = set(solutions)
    found = []
    for solution in solutions:
        if solution in left:
            found.append(left.intersection(image_of(solution, *motion) for motion in motions))
            left -= found[-1]
    return found
