"""Layered counts of loops beside TdZdd's `ddpaths`, which is $DDPATHS or is found on the PATH."""

import os
import re
from functools import partial
from typing import Iterator

from measure import Command
from programs import ROOT, Programs, installed, pzl
from rows import Row

COUNTS = ROOT / "tests" / "cases" / "counts"
# Each to a later square in reading order.
STEPS = [(1, 0), (0, 1)]
LEAPS = [(-2, 1), (2, 1), (-1, 2), (1, 2)]


def adjacency_lists(side: int, moves: list[tuple[int, int]]) -> str:
    """A line for each square, with the later squares that it leads to. They count from 1."""
    lines = []
    for y in range(side):
        for x in range(side):
            ends = [(x + dx, y + dy) for dx, dy in moves if 0 <= x + dx < side and y + dy < side]
            lines.append(" ".join(str(side * row + column + 1) for column, row in ends) + "\n")
    return "".join(lines)


def exact_count(text: str) -> int:
    return int("".join(re.findall(r"^ *#solution = (\d+)$", text, re.M)))


def ddpaths(programs: Programs, name: str, graph: str, *flags: str) -> Command:
    program = installed(os.environ.get("DDPATHS", "ddpaths"))
    argv = (program, "-t", "cycle", *flags, "-count", str(programs.file(f"{name}.graph", graph)))
    return Command("TdZdd", argv, exact_count, answers_on_stderr=True)


def frontiers(programs: Programs) -> Iterator[Row]:
    for name, file, flags, graph, peer_flags in (
        ("loops-12", "grid-loops", "-D n=12", adjacency_lists(13, STEPS), []),
        ("knight-6", "closed-knights-tours", "", adjacency_lists(6, LEAPS), ["-hamilton"]),
    ):
        ours = partial(pzl, "count", COUNTS / f"{file}.pzl", flags)
        peer = partial(ddpaths, programs, name, graph, *peer_flags)
        yield Row(f"frontiers/{name}", ours, peer, 0.5)
