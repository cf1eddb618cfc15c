"""Times the first hint on each bundled pencil puzzle, and some whole paths."""

import json
from pathlib import Path
from typing import Iterator

from measure import Command, Result, Timer
from programs import ROOT, pzl

MOST_SECONDS = 1
FOLDERS = "filling kakuro latin lines objects regions shading sudoku".split()
WHOLE_PATHS = [
    "puzzles/sudoku/sudoku.pzl",
    "puzzles/sudoku/killer-9x9.pzl",
    "puzzles/kakuro/kakuro-13x13.pzl",
    "puzzles/lines/slitherlink-8x8.pzl",
    "puzzles/regions/fillomino.pzl",
    "puzzles/regions/galaxies.pzl",
    "tests/cases/helpers/pentomino-card.pzl",
]


def steps(text: str) -> int:
    return [json.loads(line)["type"] for line in text.splitlines()].count("step")


def hint(file: Path, flags: str = "") -> Command:
    return pzl("hint", file, f"--json {flags}", answer=steps)


def first_hints(timer: Timer) -> Iterator[tuple[str, dict[str, Result]]]:
    for folder in FOLDERS:
        files = sorted((ROOT / "puzzles" / folder).glob("*.pzl"))
        yield folder, {file.stem: timer.measure(hint(file)) for file in files}


def whole_paths(timer: Timer) -> Iterator[tuple[str, Result]]:
    for name in WHOLE_PATHS:
        yield Path(name).stem, timer.measure(hint(ROOT / name, "--all"))
