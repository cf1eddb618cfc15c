"""pzl beside programs that were written for one kind of puzzle."""

import gzip
import os
import re
import zlib
from functools import cache, partial
from pathlib import Path
from typing import Callable, Iterator

import generated
from measure import Command
from programs import INPUTS, Missing, Programs, found_one, installed, pzl, unique_by_pzl
from rows import CASES, PENTOMINOES, Row, bundled, count

WORD_LIST = Path("/usr/share/dict/american-english")
# With all 26 letters, every program would take far too long.
FIVE_COMMON_LETTERS = re.compile(r"^[adeilnorst]{5}$", re.M)
# The counts that a peer may be too slow to confirm, with every turn and mirror image.
PUBLISHED = {"pentominoes-6x10": 4 * 2339, "domination": 4860}
Matrix = Callable[[], Path]


def folder_named_by(variable: str) -> Path:
    if not (name := os.environ.get(variable)) or not Path(name).is_dir():
        raise Missing(f"${variable}")
    return Path(name)


def number_in(pattern: str) -> Callable[[str], int]:
    return lambda text: int("".join(re.findall(pattern, text)))


def knuth(name: str, matrix: Matrix) -> Command:
    solutions = number_in(r"Altogether (\d+) solution")
    argv = (installed(name),)
    return Command(f"Knuth's {name}", argv, solutions, matrix(), answers_on_stderr=True)


def matrices(programs: Programs) -> Iterator[Row]:
    """Both sides read the same DLX file."""

    def written(name: str, text: Callable[..., str], *sizes: int) -> Matrix:
        return lambda: programs.file(f"{name}.dlx", text(*sizes))

    def word_squares() -> str:
        if not WORD_LIST.is_file():
            raise Missing("wamerican")
        words = FIVE_COMMON_LETTERS.findall(WORD_LIST.read_text(encoding="utf-8"))
        return generated.word_squares_matrix(words)

    def ours(matrix: Matrix) -> Command:
        return pzl("count", matrix())

    plain, coloured = ("ssxcc", "dlx1"), ("ssxcc", "dlx2")
    for name, matrix, peers, must in (
        ("pentominoes-6x10", partial(programs.exported, PENTOMINOES, "dlx", ".dlx"), plain, None),
        ("queens-14", written("queens-14", generated.queens_matrix, 14), plain, None),
        ("langford-12", written("langford-12", generated.langford_matrix, 12), plain, None),
        ("word-squares", written("words", word_squares), coloured, 1.5),
        ("macmahon", lambda: CASES / "choice" / "macmahon-corners.dlx", coloured, 8),
        ("domination", written("domination", generated.domination_matrix, 8, 5), ("dlx3",), None),
    ):
        for peer in peers:
            both = partial(ours, matrix), partial(knuth, peer, matrix)
            yield Row(f"matrix/{name}", *both, must, PUBLISHED.get(name))


def bit_masks(programs: Programs) -> Iterator[Row]:
    for n in (14, 15, 16):
        peer = partial(programs.hand_written, "queens", f"-DSIDE={n}")
        yield Row(f"bit-masks/queens-{n}", count(bundled("queens"), f"-D n={n}"), peer, 2)


def checksum_of_grids(text: str) -> int:
    return zlib.crc32("".join(re.findall(r"[1-9]{81}$", text, re.M)).encode())


def tdoku(programs: Programs) -> Iterator[Row]:
    @cache
    def file(name: str, size: int) -> Path:
        seeds = INPUTS / f"sudoku-{name}.txt"
        if not seeds.is_file():
            seeds = next(folder_named_by("TDOKU_DATA").glob(f"puzzles?_{name}"), seeds)
        if not seeds.is_file():
            raise Missing(f"{name} in $TDOKU_DATA")
        return programs.file(f"tdoku-{name}.sdm", generated.shuffled_sudokus(seeds, size))

    def we_prove(name: str, size: int) -> Command:
        return pzl("count", file(name, size), "--limit 2", answer=unique_by_pzl)

    def it_proves(name: str, size: int) -> Command:
        """It goes round the file for a second, and the third field from the end is µs a puzzle."""
        flags = f"-s tdoku -n {size} -r0 -w 1 -t 1 -c1".split()
        argv = (installed("run_benchmark"), *flags, str(file(name, size)))
        return Command(
            "tdoku", argv, found_one, own_time=lambda text: size * float(text.split(",")[-3]) / 1e6
        )

    def we_solve(name: str, size: int) -> Command:
        return pzl("solve", file(name, size), answer=checksum_of_grids)

    def it_solves(name: str, size: int) -> Command:
        return Command("tdoku", (installed("solve"), "1"), checksum_of_grids, file(name, size))

    for name, size, must in (
        ("easy", 50_000, None),
        ("very-hard", 5_000, None),
        ("17_clue", 50_000, None),
        ("magictour_top1465", 20_000, 0.7),
        ("forum_hardest_1106", 5_000, 0.7),
    ):
        ours, peer = partial(we_prove, name, size), partial(it_proves, name, size)
        yield Row(f"tdoku/{name}", ours, peer, must, expected=size, same_work=False)
        ours, peer = partial(we_solve, name, size), partial(it_solves, name, size)
        yield Row(f"tdoku/{name}, solved", ours, peer)


def has_colours(file: Path) -> bool:
    data = file.read_bytes()
    return b"<color " in (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data)


def burrtools(file: Path, *flags: str) -> Command:
    argv = (installed("burrTxt"), "-q", *flags, str(file))
    return Command(" ".join(["BurrTools", *flags]), argv, number_in(r"(\d+) assemblies"))


def burrs(_: Programs) -> Iterator[Row]:
    def missing() -> Command:
        raise Missing("$PUZZLECAD")

    try:
        files = sorted(filter(has_colours, folder_named_by("PUZZLECAD").rglob("*.xmpuzzle")))
    except Missing:
        files = []
    if not files:
        yield Row("burrs/all", missing, None)
    for file in files:
        name = "burrs/" + file.stem.rpartition(".")[2]
        # With -r it drops placements before the search, which may gain much or lose a little.
        for flags in (["-r"], []):
            yield Row(name, count(file), partial(burrtools, file, *flags), 1, slack_seconds=0.02)


SPECIALISTS = [matrices, bit_masks, tdoku, burrs]
