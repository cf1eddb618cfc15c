"""Inputs that are too long to keep as files."""

import random
import re
from pathlib import Path


def dlx_text(primary: list[str], secondary: list[str], options: list[list[str]]) -> str:
    items = primary + ["|"] * bool(secondary) + secondary
    return "".join(" ".join(line) + "\n" for line in [items, *options])


def queens_matrix(n: int) -> str:
    """Knuth's encoding: ranks and files from the centre outwards, and diagonals as secondary."""
    outwards = sorted(range(n), key=lambda i: abs(2 * i - n + 1))
    return dlx_text(
        [f"{kind}{i}" for i in outwards for kind in "rc"],
        [f"{kind}{i}" for i in range(2 * n - 1) for kind in "ab"],
        [[f"r{i}", f"c{j}", f"a{i + j}", f"b{n - 1 + i - j}"] for i in range(n) for j in range(n)],
    )


def langford_matrix(n: int) -> str:
    """Knuth's encoding: an item for each number and each place."""
    numbers = range(1, n + 1)
    return dlx_text(
        [f"d{k}" for k in numbers] + [f"s{at}" for at in range(2 * n)],
        [],
        [[f"d{k}", f"s{at}", f"s{at + k + 1}"] for k in numbers for at in range(2 * n - k - 1)],
    )


def shuffled_sudokus(seeds: Path, count: int) -> str:
    """The puzzles of a file, with digits, rows and columns swapped in ways that keep the rules."""
    rng = random.Random(1)
    puzzles = re.findall(r"^[.0-9]{81}", seeds.read_text(), re.M)

    def lines() -> list[int]:
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    def shuffled(puzzle: str) -> str:
        renamed = puzzle.translate(str.maketrans("123456789", "".join(rng.sample("123456789", 9))))
        rows, columns = lines(), lines()
        return "".join(renamed[9 * row + column] for row in rows for column in columns) + "\n"

    return "".join(shuffled(puzzles[at % len(puzzles)]) for at in range(count))


def killer_data(puzzle: Path) -> str:
    """The cages and totals of a killer sudoku file, as MiniZinc data."""
    cages, totals = (text.split() for text in re.findall(r'"""(.*?)"""', puzzle.read_text(), re.S))
    names = list(dict.fromkeys(cages))
    numbers = [names.index(name) + 1 for name in cages]
    sums = [int(total) for total in totals if total != "."]
    return f"cage = array2d(1..9, 1..9, {numbers});\ntotal = {sums};\n"


def clue_facts(puzzle: Path) -> str:
    """The size and the marks of a file's one picture, as facts for clingo."""

    def term(mark: str) -> str:
        parts = re.findall(r"\d+|\D+", mark)
        return "(" + ", ".join(part if part.isdigit() else f'"{part}"' for part in parts) + ")"

    picture = puzzle.read_text(encoding="utf-8").split('"""')[1]
    rows = [row.split() for row in picture.strip().splitlines()]
    marks = ((x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row))
    clues = "".join(f"clue({x}, {y}, {term(mark)}).\n" for x, y, mark in marks if mark != ".")
    return f"#const w = {len(rows[0])}.\n#const h = {len(rows)}.\n{clues}"


def word_squares_matrix(words: list[str]) -> str:
    """Knuth's encoding: each cell has its letter as a colour, and no word is used twice."""
    lines = range(len(words[0]))
    cells = [[f"{y}{x}" for x in lines] for y in lines]
    slots = {f"a{y}": cells[y] for y in lines} | {f"d{x}": [row[x] for row in cells] for x in lines}
    return dlx_text(
        list(slots),
        [cell for row in cells for cell in row] + words,
        [
            [slot, *(f"{cell}:{letter}" for cell, letter in zip(where, word)), word]
            for word in words
            for slot, where in slots.items()
        ],
    )


def domination_matrix(n: int, queens: int) -> str:
    """Queens that hold or attack every square. Each item has a multiplicity."""
    squares = [(x, y) for y in range(n) for x in range(n)]

    def reach(a: int, b: int) -> list[str]:
        return [f"s{x}{y}" for x, y in squares if x == a or y == b or abs(x - a) == abs(y - b)]

    return dlx_text(
        [f"{queens}|queens", *(f"1:{queens}|s{x}{y}" for x, y in squares)],
        [],
        [["queens", *reach(x, y)] for x, y in squares],
    )
