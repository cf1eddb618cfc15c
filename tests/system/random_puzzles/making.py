"""Has `pzl make` put givens in a puzzle, and judges them by the brute force's solutions."""

from harness import json_lines, pzl

from .symmetry import classes


def marks_in(text):
    """Of the last picture, by position."""
    rows = text.split('"""')[-2].strip("\n").split("\n")
    return {
        (x, y, z): mark
        for y, row in enumerate(rows)
        for z, layer in enumerate(row.split("|"))
        for x, mark in enumerate(layer.split())
        if mark != "."
    }


def value_at(_, solution, cell):
    return solution.values[cell]


def piece_at(_, solution, cell):
    """The mark 0 is a blank, so it cannot name a piece."""
    return next((p.piece for p in solution.placements if cell in p.cells and p.piece != "0"), None)


def degree_at(_, solution, cell):
    return sum(value for pair, value in solution.links if cell in pair)


def area_at(puzzle, solution, cell):
    return next(len(region) for region in puzzle.regions_in(solution) if cell in region)


def kinds_of_given(puzzle):
    """The lines that ask for each, and what it tells of a cell."""
    visible = set(puzzle.unknowns()) - puzzle.helpers
    clue = 'def told(c) = {}\ngivens "" by told\n'
    kinds = []
    if "values" in visible:
        kinds += [(clue.format("c"), value_at)] + [('givens ""\n', value_at)] * (not puzzle.pieces)
    if "pieces" in visible and puzzle.names_known and not puzzle.values:
        kinds.append(('givens ""\n', piece_at))
    if "links" in visible:
        kinds.append((clue.format("sum(touching(c))"), degree_at))
    if puzzle.regions and not puzzle.helpers:
        kinds.append((clue.format("area(c)"), area_at))
    return kinds


def check_making(test, puzzle, seed, engines):
    """Returns what came of it, or None if the puzzle has nothing to give."""
    rng, board = puzzle.rng, puzzle.board
    if "givens" in puzzle.text or not board or not kinds_of_given(puzzle):
        return None
    lines, told = rng.choice(kinds_of_given(puzzle))
    up_to = rng.choice(["none", "none", "symmetry"])
    text = puzzle.text + "up to symmetry\n" * (up_to != "none") + lines
    groups = [[solution] for solution in puzzle.solutions]
    if up_to != "none":
        groups = classes(puzzle.solutions, board, puzzle.pieces, up_to)

    def agreeing(givens):
        def agrees(solution):
            return all(str(told(puzzle, solution, cell)) == givens[cell] for cell in givens)

        return [found for group in groups if (found := list(filter(agrees, group)))]

    def all_givens(solution):
        marks = {cell: told(puzzle, solution, cell) for cell in board.cells}
        return {cell: str(mark) for cell, mark in marks.items() if mark is not None}

    outcome = None
    for engine in engines:
        args = ["make", "-", "--json", "--seed", seed, "--engine", engine]
        done = pzl(*args, "--threads", rng.choice("12"), stdin=text)
        context = f"\nseed {seed}: pzl {' '.join(map(str, args))}\n{text}{done.stdout}{done.stderr}"
        if engine == "bitset" and done.returncode == 2 and "bitset" in done.stderr:
            continue
        if done.returncode == 1:
            test.assertIn("unique" if groups else "no solution", done.stderr, context)
            for solution in rng.sample(puzzle.solutions, min(len(puzzle.solutions), 10)):
                test.assertGreater(len(agreeing(all_givens(solution))), 1, context)
            return "impossible"
        test.assertEqual(done.returncode, 0, context)
        made = json_lines(done.stdout)[0]["text"]
        givens = {board.index[p]: mark for p, mark in marks_in(made).items()}
        found = agreeing(givens)
        test.assertEqual(len(found), 1, context)
        choices = [[[cell] for cell in givens]]
        if told is piece_at:
            laid = [[p.cells for p in s.placements if p.cells[0] in givens] for s in found[0]]
            choices = [units for units in laid if sorted(sum(units, ())) == sorted(givens)]

        def is_needed(unit):
            return len(agreeing({c: givens[c] for c in givens if c not in unit})) > 1

        test.assertTrue(any(all(map(is_needed, units)) for units in choices), context)
        outcome = told.__name__
    return outcome
