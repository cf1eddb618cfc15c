"""The puzzles of tests/cases/lines, proved unique beside clingo."""

from functools import partial
from typing import Iterator

from generated import clue_facts
from programs import Programs
from rows import CASES, Row, count


def lines(programs: Programs) -> Iterator[Row]:
    for file in sorted((CASES / "lines").glob("*.pzl")):
        genre = file.stem.partition("-")[0]
        flags = ["--project"] if genre == "tents" else []
        peer = partial(programs.clingo, genre, clue_facts(file), *flags)
        yield Row(f"lines/{file.stem}", count(file), peer, expected=1, mean=("lines", 1))
