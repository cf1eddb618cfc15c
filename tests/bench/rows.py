"""What is measured, and the ratio that each comparison must reach."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

import generated
from measure import Command
from programs import INPUTS, ROOT, Programs, baseline, pzl, qqwing
from programs import best_by_pzl, clashing_rules, found_one, last_number, unique_by_pzl

CASES = ROOT / "tests" / "cases"
BUNDLED = sorted((ROOT / "puzzles").rglob("*.pzl"))
PANDITAH = INPUTS / "panditah.pzl"
PENTOMINOES = CASES / "founding" / "pentominoes.pzl"
DOMINOES = CASES / "pieces" / "dominoes.pzl"
MAGIC = CASES / "digits" / "magic-square-4.pzl"
QUEENS = CASES / "digits" / "queens.pzl"
LANGFORD = INPUTS / "langford.pzl"
LATIN = INPUTS / "latin.pzl"
KINGS = INPUTS / "kings.pzl"
KILLER = ROOT / "puzzles" / "sudoku" / "killer-hard.pzl"
PACKINGS = {
    "pentominoes-6x10": PENTOMINOES,
    "pentominoes-8x8": CASES / "published" / "pentominoes-free-square.pzl",
    "solid-2x5x6": CASES / "published" / "solid-pentominoes-2x5x6.pzl",
    "solid-3x4x5": INPUTS / "solid-3x4x5.pzl",
    "hexiamonds-6x6": CASES / "published" / "hexiamonds-rhombus.pzl",
}
# OEIS A002860.
LATIN_7 = 61_479_419_904_000
# By a transfer matrix that gives the published terms of OEIS A063443 for smaller boards.
KINGS_24 = 34249181078331384968700380345306575903108280266841066358396857518201026192547

Maker = Callable[[], Command]


@dataclass(frozen=True)
class Row:
    name: str
    ours: Maker
    peer: Maker | None
    must: float | None = None  # The peer's time over ours.
    # Our answer, where the peer cannot vouch for it because it does other work or will not finish.
    expected: int | None = None
    same_work: bool = True
    # The rows with one of these share a geometric mean: its name, and what it must reach.
    mean: tuple[str, float] | None = None
    # The peer is stopped at this multiple of our time, where more would tell nothing.
    patience: float | None = None
    peer_may_decline: bool = False
    most_seconds: float | None = None  # What a row with no peer must reach.
    slack_seconds: float = 0  # Taken off our time before the ratio is held against `must`.


def count(file: Path, flags: str = "", label: str = "pzl", simd: str = "") -> Maker:
    return partial(pzl, "count", file, flags, label, simd)


def bundled(name: str) -> Path:
    return next(file for file in BUNDLED if file.stem == name)


def panditah(programs: Programs) -> Iterator[Row]:
    ours = count(PANDITAH)
    yield Row("panditah", ours, partial(programs.hand_written, "panditah", "-DDIVISOR=7"), 80)
    yield Row("panditah", ours, partial(programs.gecode, "panditah"), 1000, expected=208_008)
    for divisor in (9, 13):
        ours = count(PANDITAH, f"-D divisor={divisor}")
        peer = partial(programs.hand_written, "panditah", f"-DDIVISOR={divisor}")
        yield Row(f"panditah-by-{divisor}", ours, peer)


def packings(_: Programs) -> Iterator[Row]:
    for simd, least, mean in (("", 8, 15), ("avx2", None, 8), ("scalar", None, 4)):
        group = f"packings-{simd or 'best'}"
        for name, file in PACKINGS.items():
            ours = count(file, "--no-memo", simd=simd)
            yield Row(f"{group}/{name}", ours, partial(baseline, file), least, mean=(group, mean))
    bitset = count(PENTOMINOES, "--engine bitset --no-memo")
    yield Row("bitset/pentominoes-6x10", bitset, partial(baseline, PENTOMINOES), 10)


def queens_and_langford(programs: Programs) -> Iterator[Row]:
    for name, n, file, text in (
        ("queens", 14, QUEENS, generated.queens_matrix(14)),
        ("langford", 12, LANGFORD, generated.langford_matrix(12)),
    ):
        matrix = programs.file(f"{name}.dlx", text)
        ours = count(file, f"-D n={n} --no-memo")
        yield Row(f"{name}-{n}", ours, partial(baseline, matrix), 4)
        yield Row(f"{name}-{n}", ours, partial(programs.gecode, name, f"n = {n};"), 20)
        yield Row(
            f"links/{name}-{n}", partial(baseline, matrix), partial(programs.links, matrix), 1
        )


def links(programs: Programs) -> Iterator[Row]:
    matrix = partial(programs.exported, PENTOMINOES, "dlx", ".dlx", "-D width=15")
    yield Row(
        "links/pentominoes-4x15", lambda: baseline(matrix()), lambda: programs.links(matrix()), 1
    )


def dominoes(_: Programs) -> Iterator[Row]:
    peer = partial(baseline, DOMINOES, "-D width=8 -D height=8")
    # Both follow from Kasteleyn's product formula.
    for n, tilings in (
        (12, 53_060_477_521_960_000),
        (16, 2_444_888_770_250_892_795_802_079_170_816),
    ):
        ours = count(DOMINOES, f"-D width={n} -D height={n}")
        yield Row(f"dominoes-{n} (peer: 8)", ours, peer, 1, expected=tilings, same_work=False)


def squares(programs: Programs) -> Iterator[Row]:
    yield Row("magic-4", count(MAGIC, "--up-to none"), partial(programs.gecode, "magic"), 10, 7040)
    latin = partial(programs.gecode, "latin", "n = 6;")
    yield Row("latin-6", count(LATIN), latin, 10, 812_851_200, patience=20)
    latin = partial(programs.gecode, "latin", "n = 7;")
    ours = count(bundled("latin-squares"), "-D n=7")
    yield Row("latin-7", ours, latin, expected=LATIN_7, patience=20)
    killer = partial(programs.gecode, "killer", generated.killer_data(KILLER))
    yield Row("killer", count(KILLER), killer, 10, 1)


def symmetry(_: Programs) -> Iterator[Row]:
    """The natural model, beside one that has its symmetry cut by hand or is luckier."""
    latin = bundled("latin-squares")
    ours, peer = count(latin, "-D n=7"), count(latin, "-D n=7 -D reduced=true", "reduced")
    yield Row("symmetry/latin-7", ours, peer, 1 / 5, LATIN_7, same_work=False)
    # OEIS A014552.
    ours, peer = count(bundled("langford"), "-D n=12"), count(LANGFORD, label="with `var`")
    yield Row("symmetry/langford-12", ours, peer, 1 / 3, 108_144, same_work=False)


def sudokus(programs: Programs) -> Iterator[Row]:
    def file(kind: str, size: int) -> Path:
        seeds = INPUTS / f"sudoku-{kind}.txt"
        return programs.file(f"{kind}.sdm", generated.shuffled_sudokus(seeds, size))

    def ours(kind: str, size: int) -> Command:
        return pzl("count", file(kind, size), "--limit 2", answer=unique_by_pzl)

    def peer(kind: str, size: int) -> Command:
        return qqwing(file(kind, size))

    for kind, size in (("easy", 20_000), ("very-hard", 4_000)):
        yield Row(f"sudoku-{kind}", partial(ours, kind, size), partial(peer, kind, size), 10, size)


def newspapers(programs: Programs) -> Iterator[Row]:
    for file in BUNDLED:
        has_one_solution = re.search(r"^expect 1\s*(#|$)", file.read_text(encoding="utf-8"), re.M)
        if has_one_solution and file.parent.name in (
            "sudoku",
            "latin",
            "kakuro",
            "shading",
            "words",
        ):
            ours = partial(pzl, "solve", file, answer=found_one)
            peer = partial(programs.minizinc, file)
            yield Row(f"newspaper/{file.stem}", ours, peer, 1, patience=300, peer_may_decline=True)


def large(programs: Programs) -> Iterator[Row]:
    folder = CASES / "large"
    for name in ("slitherlink", "slant"):
        file = folder / f"{name}-by-shading.pzl"
        peer = partial(programs.clingo, name, generated.clue_facts(file))
        yield Row(f"large/{name}", count(file, "--limit 2"), peer, 0.5, 1)

    def one(file: Path, flags: str = "") -> Maker:
        return partial(pzl, "count", file, f"{flags} --limit 1", answer=last_number)

    for name, ours, model, data in (
        ("golfers", one(folder / "golfers.pzl"), "golfers", "g = 8; s = 4; w = 5;"),
        ("queens-100", one(QUEENS, "-D n=100"), "queens", "n = 100;"),
    ):
        yield Row(f"large/{name}", ours, partial(programs.gecode, model, data, ""), 1, 1)
        yield Row(f"large/{name}", ours, partial(programs.flattening_and_gecode, model, data))
    for span, solutions in ((665, 0), (666, 1)):
        ours = one(folder / "job-shop.pzl", f"-D span={span}")
        yield Row(f"large/job-shop-by-{span}", ours, None, expected=solutions)


def best(programs: Programs) -> Iterator[Row]:
    for file in sorted((CASES / "best").glob("*.pzl")):
        value = int(re.findall(r"^expect best (\d+)$", file.read_text(), re.M)[0])
        ours = partial(pzl, "solve", file, "--json", answer=best_by_pzl)
        peer = partial(programs.gecode_best, file)
        yield Row(f"best/{file.stem}", ours, peer, expected=value, mean=("best", 2))


def explanations(programs: Programs) -> Iterator[Row]:
    def check() -> Command:
        position = programs.file("open.txt", ("?" * 32 + "\n") * 32)
        file = INPUTS / "four-colours.pzl"
        return pzl("check", file, str(position), answer=lambda text: text.count("can be 1..4"))

    why = partial(pzl, "why", INPUTS / "odd-ring.pzl", "--json", answer=clashing_rules)
    yield Row("explain/check-1024-cells", check, None, expected=1024, most_seconds=1.2)
    yield Row("explain/why-1001-rules", why, None, expected=1001, most_seconds=0.4)


def threads(_: Programs) -> Iterator[Row]:
    for engine, file, flags in (
        ("backtrack", QUEENS, "-D n=14"),
        ("dlx", PENTOMINOES, "-D width=12 --up-to none"),
        ("bitset", QUEENS, "-D n=16"),
    ):
        flags += f" --engine {engine} --no-memo"
        two = count(file, f"{flags} --threads 2")
        yield Row(f"threads/{engine}", two, count(file, flags, "one thread"), 1.8)
    two, one = count(KINGS, "--threads 2"), count(KINGS, label="one thread")
    yield Row("threads/kings-24", two, one, 1.6, KINGS_24)


def spellings(_: Programs) -> Iterator[Row]:
    usual = count(PANDITAH, label="as usual")
    for change in ("turned", "reordered", "weighted"):
        yield Row(f"spelling/panditah-{change}", count(PANDITAH, f"-D {change}=true"), usual, 0.5)
    pairs = count(LANGFORD, "-D pairwise=true --no-memo")
    yield Row("spelling/langford-pairs", pairs, count(LANGFORD, "--no-memo", "as usual"), 0.5)


# These have layered counts above. Without those, a couple of seconds show what memory they take.
UNCACHED = {
    "panditah": count(PANDITAH, "--no-memo --time-limit 2"),
    "dominoes": count(DOMINOES, "-D width=16 -D height=16 --no-memo --time-limit 2"),
    "magic": count(MAGIC, "--up-to none --no-memo --time-limit 2"),
    "latin": count(LATIN, "--no-memo --time-limit 2"),
    "killer": count(KILLER, "--no-memo --time-limit 2"),
}

GROUPS = [
    panditah,
    packings,
    queens_and_langford,
    links,
    dominoes,
    squares,
    symmetry,
    sudokus,
    newspapers,
    large,
    best,
    explanations,
    threads,
    spellings,
]
