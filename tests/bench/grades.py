"""Holds grades against the levels of the generators in Simon Tatham's Portable Puzzle Collection.

Each of its puzzles is read from its game id, and written as a file of ours.
"""

import json
import re
from dataclasses import dataclass
from itertools import combinations, product
from typing import Callable, Iterator

from programs import PZL, Programs, installed, output_of

LEAST_SHARE = 85
PUZZLES_PER_LEVEL = 20
SEED = 2  # The grade's formula was chosen on seed 1.


def marks(code: str, mark: str = r"\d") -> list[str]:
    """A small letter stands for so many blank cells."""
    found = []
    for blanks, one in re.findall(rf"([a-z])|({mark})", code):
        found += [one] if one else ["."] * (ord(blanks) - ord("a") + 1)
    return found


def picture(cells: list[str], width: int) -> str:
    rows = (" ".join(cells[at:][:width]) for at in range(0, len(cells), width))
    return '"""\n' + "\n".join(rows) + '\n"""'


def sudoku(_: int, code: str) -> str:
    return f'use "std/sudoku.pzl"\ngivens {picture(marks(code), 9)}'


def slitherlink(size: int, code: str) -> str:
    return f'use "std/slitherlink.pzl" with page = {picture(marks(code), size)}'


def light_up(size: int, code: str) -> str:
    cells = [mark.replace("B", "#") for mark in marks(code, r"[B\d]")]
    return f'use "std/light-up.pzl" with page = {picture(cells, size)}'


def latin(size: int, givens: list[str], rules: list[str]) -> str:
    start = [f'use "std/latin.pzl" with n = {size}', f"givens {picture(givens, size)}"]
    return "\n".join(start[: 1 + any(map(str.isdigit, givens))] + rules)


def skyscrapers(size: int, code: str) -> str:
    clues, _, givens = code.partition(",")
    views = ["columns[{}]", "reverse(columns[{}])", "rows[{}]", "reverse(rows[{}])"]
    lines = [view.format(at) for view in views for at in range(size)]
    seen = "def seen(line) = 1 + count(line[i] > max(line[0..i - 1]) for i in 1..len(line) - 1)"
    rules = [f"require seen({line}) == {n}" for line, n in zip(lines, clues.split("/")) if n]
    return latin(size, marks(givens), [seen, *rules])


def futoshiki(size: int, code: str) -> str:
    """A letter after a cell's number points to a neighbour that is less."""
    cells = re.findall(r"(\d+)([URDL]*),", code)
    steps = {"U": -size, "R": 1, "D": size, "L": -1}
    rules = [
        f"require board[{at}] > board[{at + steps[way]}]"
        for at, (_, ways) in enumerate(cells)
        for way in ways
    ]
    return latin(size, [given.replace("0", ".") for given, _ in cells], rules)


def cages(size: int, code: str) -> list[list[int]]:
    """Each letter counts the pairs of neighbours that are joined before the next that are not."""
    joined: list[bool] = []
    for letter, times in re.findall(r"(\D)(\d*)", code):
        joined += ([True] * "_abcdefghijklmnopqrstuvwxy".index(letter) + [False]) * int(times or 1)
    across = [(size * y + x, size * y + x + 1) for y in range(size) for x in range(size - 1)]
    down = [(size * y + x, size * y + x + size) for x in range(size) for y in range(size - 1)]
    cage_of = [[cell] for cell in range(size * size)]
    for (a, b), is_joined in zip(across + down, joined):
        if is_joined:
            both = sorted({*cage_of[a], *cage_of[b]})
            cage_of = [both if cell in both else cage for cell, cage in enumerate(cage_of)]
    return [cage for cell, cage in enumerate(cage_of) if cage[0] == cell]


def kenken(size: int, code: str) -> str:
    walls, clues = code.split(",")
    results = {"a": "sum({0})", "m": "product({0})", "s": "max({0}) - min({0})"}
    results["d"] = "max({0}) / min({0})"
    rules = [
        f"require {results[sign].format(f'[board[i] for i in {cage}]')} == {target}"
        for cage, (sign, target) in zip(cages(size, walls), re.findall(r"(\D)(\d+)", clues))
    ]
    return latin(size, [], rules)


@dataclass(frozen=True)
class Genre:
    name: str
    program: str
    size: int
    options: str  # With a place for the level.
    levels: str  # The easiest first.
    text: Callable[[int, str], str]

    def puzzles(self, level: str, count: int, seed: int) -> Iterator[str]:
        wanted = f"{self.options.format(level)}#{seed}"
        for game in output_of(installed(self.program), "--generate", str(count), wanted).split():
            yield self.text(self.size, game.partition(":")[2]) + "\n"


GENRES = [
    Genre("sudoku", "sgt-solo", 9, "3x3d{}", "tbiaeu", sudoku),
    Genre("slitherlink 7 × 7", "sgt-loopy", 7, "7x7t0d{}", "enth", slitherlink),
    Genre("slitherlink 10 × 10", "sgt-loopy", 10, "10x10t0d{}", "enth", slitherlink),
    Genre("skyscrapers 5 × 5", "sgt-towers", 5, "5d{}", "ehxu", skyscrapers),
    Genre("kenken 6 × 6", "sgt-keen", 6, "6d{}", "enhxu", kenken),
    Genre("futoshiki 5 × 5", "sgt-unequal", 5, "5d{}", "tekxr", futoshiki),
    Genre("light up 10 × 10", "sgt-lightup", 10, "10x10b20s2d{}", "012", light_up),
]


def grade(programs: Programs, text: str) -> int:
    file = programs.file("graded.pzl", text)
    last = json.loads(output_of(PZL, "hint", file, "--all", "--json").splitlines()[-1])
    if not last["solved"]:
        raise ValueError(f"this has several solutions:\n{text}")
    return int(last["grade"])


def grades_by_level(programs: Programs, genre: Genre) -> list[list[int]]:
    return [
        [grade(programs, text) for text in genre.puzzles(level, PUZZLES_PER_LEVEL, SEED)]
        for level in genre.levels
    ]


def share_in_order(levels: list[list[int]]) -> float:
    """Of the pairs of puzzles two or more levels apart, those where the harder has more."""
    apart = [(a, b) for (i, a), (j, b) in combinations(enumerate(levels), 2) if j - i >= 2]
    in_order = [easy < hard for pair in apart for easy, hard in product(*pair)]
    return sum(in_order) / len(in_order)
