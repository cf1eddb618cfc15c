"""New puzzles, beside the generators that were written for one genre."""

from functools import partial
from pathlib import Path
from typing import Iterator

from measure import Command
from programs import INPUTS, ROOT, Programs, installed, pzl
from rows import PENTOMINOES, Row

SUDOKU = ROOT / "puzzles" / "sudoku" / "sudoku.pzl"


def lines_in(text: str) -> int:
    return len(text.splitlines())


def make(file: Path, count: int) -> Command:
    return pzl("make", file, f"--count {count} --seed 1 --json", answer=lines_in)


def generate(program: str, count: int, *flags: str) -> Command:
    return Command(program, (installed(program), "--generate", str(count), *flags), lines_in)


def making(programs: Programs) -> Iterator[Row]:
    def blank(genre: str, size: int) -> Path:
        page = "/".join(["." * size] * size)
        return programs.file(f"{genre}-{size}.pzl", f'use "std/{genre}.pzl" with page = "{page}"\n')

    def with_givens(file: Path) -> Path:
        return programs.file(f"blank-{file.name}", file.read_text(encoding="utf-8") + 'givens ""\n')

    for count, must in ((500, 1), (1, None)):
        peer = partial(generate, "qqwing", count, "--one-line")
        yield Row(f"make/sudoku x {count}", partial(make, SUDOKU, count), peer, must)
    peer = partial(generate, "sgt-loopy", 200, "10x10t0dh")
    yield Row("make/slitherlink-10x10 x 200", partial(make, blank("slitherlink", 10), 200), peer, 1)
    for name, file, count in (
        ("slitherlink-20x20", blank("slitherlink", 20), 10),
        ("fillomino-7x7", blank("fillomino", 7), 10),
        ("sudoku-16x16", SUDOKU.with_name("sudoku-16x16.pzl"), 10),
        ("skyscrapers-6x6", blank("skyscrapers", 8), 10),
        ("pentominoes-6x10", with_givens(PENTOMINOES), 10),
        ("panditah", with_givens(INPUTS / "panditah.pzl"), 10),
    ):
        yield Row(f"make/{name} x {count}", partial(make, file, count), None, expected=count)
