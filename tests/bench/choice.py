"""Holds `auto` against the best forced engine, on the bundled puzzles and their DLX exports."""

import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from measure import Result, Timer
from programs import Programs, last_number, pzl
from rows import BUNDLED, CASES

# `auto` may take twice the best forced engine's time, and this much more.
SLACK_SECONDS = 0.01
MOST_SECONDS = 12
LARGER = {
    "costas": ["-D n=9", "-D n=11"],
    "dominoes": ["-D width=14 -D height=14"],
    "golomb-ruler": ["-D marks=9 -D length=44"],
    "graeco-latin": ["-D n=5"],
    "knights-tour": ["-D width=5 -D height=4"],
    "langford": ["-D n=8", "-D n=11"],
    "latin-squares": ["-D n=6", "-D n=7 -D reduced=true"],
    "queens": ["-D n=12", "-D n=14"],
    "queens-board": ["-D n=11"],
    "self-describing": ["-D n=30"],
    "solid-pentominoes": ["-D width=6 -D depth=5"],
    "tatami": ["-D width=10 -D height=9"],
}


@dataclass(frozen=True)
class Contest:
    name: str
    auto: Result
    engine: str
    best: Result

    @property
    def ratio(self) -> float:
        return max(0.0, self.auto.seconds - SLACK_SECONDS) / self.best.seconds


def works(programs: Programs) -> Iterator[tuple[Path, str]]:
    for file in BUNDLED:
        for flags in ["", *LARGER.get(file.stem, [])]:
            yield file, flags
        try:
            yield programs.exported(file, "dlx", ".dlx"), ""
        except subprocess.CalledProcessError as refusal:
            # Some rules have no form as exact cover.
            if refusal.returncode != 2:
                raise
    yield CASES / "choice" / "macmahon-corners.dlx", ""
    yield CASES / "choice" / "y-15x15.dlx", "--limit 1"
    yield CASES / "choice" / "one-connected-shape.pzl", "--limit 1"


def contests(programs: Programs, timer: Timer) -> Iterator[Contest]:
    for file, flags in works(programs):
        auto = timer.measure(pzl("count", file, flags, answer=last_number), MOST_SECONDS)
        engine, best = "none is quicker", auto
        for name in ("bitset", "backtrack", "dlx", "sat"):
            command = pzl("count", file, f"{flags} --engine {name}", answer=last_number)
            # An engine that is slower than the best so far need not finish.
            cap = best.seconds / 2 if best.capped else best.seconds + 0.02
            forced = timer.measure(command, cap)
            if forced.answer is not None and (best is auto or forced.seconds < best.seconds):
                engine, best = name, forced
        yield Contest(f"{file.name} {flags}".strip(), auto, engine, best)
