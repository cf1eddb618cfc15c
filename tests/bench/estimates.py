"""Holds the bars of --estimate against real counts, of puzzles that it was not tuned on."""

import json
import random
import subprocess
import time
from dataclasses import dataclass
from itertools import product
from typing import Iterator

from programs import PZL, Programs, output_of

MOST_SECONDS = 6
SEEDS = 2
NAMED = [
    "queens-board -D n=15",
    "knights-tour -D width=5 -D height=5 --no-memo",
    "latin-squares -D n=7 -D reduced=true --no-memo",
    "pentominoes --engine dlx",
    "solid-pentominoes --up-to none --no-memo",
]
# The box, and how many pieces it is cut into.
DISSECTIONS = [((8, 8, 1), 12), ((4, 4, 4), 11), ((5, 4, 3), 11), ((5, 4, 4), 13)]
CUTS_OF_EACH = 7

Cell = tuple[int, ...]


@dataclass
class Coverage:
    held: int = 0
    missed: int = 0
    unbounded: int = 0  # Above the lower bound, with no upper one.

    def add(self, low: float, truth: float, high: float | None) -> None:
        if truth < low or (high is not None and truth > high):
            self.missed += 1
        elif high is None:
            self.unbounded += 1
        else:
            self.held += 1


def picture(cells: set[Cell]) -> str:
    xs, ys, zs = (range(min(axis), max(axis) + 1) for axis in zip(*cells))
    return "/".join(
        "|".join("".join(".#"[(x, y, z) in cells] for x in xs) for z in zs) for y in ys
    )


def dissection(box: Cell, count: int, rng: random.Random) -> str:
    """A box cut into pieces that grow from random cells, so it has a solution."""
    free = set(product(*map(range, box)))
    pieces = [{cell} for cell in rng.sample(sorted(free), count)]
    free -= set().union(*pieces)
    while free:
        for piece in pieces:
            near = [c for c in sorted(free) if any(distance(c, p) == 1 for p in piece)]
            if near:
                piece.add(rng.choice(near))
                free -= piece
    lines = ["lattice cubic", f"board box{box}", "up to symmetry"]
    return "\n".join(lines + [f'piece P{at} "{picture(p)}"' for at, p in enumerate(pieces)])


def distance(a: Cell, b: Cell) -> int:
    return sum(abs(p - q) for p, q in zip(a, b))


def works(programs: Programs) -> Iterator[list[str]]:
    yield from (line.split() for line in NAMED)
    for seed, (box, count) in product(range(CUTS_OF_EACH), DISSECTIONS):
        yield [str(programs.file("cut.pzl", dissection(box, count, random.Random(seed))))]


def coverage(programs: Programs) -> dict[str, Coverage]:
    """Counts that are too quick for an estimate, or too slow to wait for, are left out."""
    bars = {"count": Coverage(), "time": Coverage()}
    for work in works(programs):
        command = [str(PZL), "count", *work, "--json", "--threads", "1"]
        start = time.perf_counter()
        done = subprocess.run([*command, "--time-limit", str(MOST_SECONDS)], capture_output=True)
        seconds, truth = time.perf_counter() - start, json.loads(done.stdout).get("count")
        for seed in range(SEEDS if truth else 0):
            bar = json.loads(output_of(*command, "--estimate", "--seed", str(seed)))
            if bar["exact"]:
                break
            bars["count"].add(int(bar["low"]), int(truth), bar["high"] and int(bar["high"]))
            bars["time"].add(bar["seconds_low"], seconds, bar["seconds_high"])
    return bars
