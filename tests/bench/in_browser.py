"""The playground beside the native program. It needs `web/run --build` and Chromium."""

import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Result, Timer
from programs import ROOT, Missing
from rows import CASES, count

sys.path += [str(ROOT / "tests" / "system"), str(ROOT / "tests" / "web")]

from browser import CHROMIUM  # noqa: E402
from playground import IDLE, SITE, Playground  # noqa: E402

MOST_BYTES = 3e6
MOST_RATIO = 5
REPEATS = 10
FILES = [
    next((ROOT / "puzzles").rglob("panditah.pzl")),
    next((ROOT / "puzzles").rglob("pentominoes.pzl")),
    CASES / "lines" / "slitherlink-20x20.pzl",
]
# From the press of Run until the count is in the page.
TIMED_RUN = f"""new Promise((done) => {{
  const start = performance.now();
  document.querySelector("#view form").requestSubmit();
  new MutationObserver(() => {IDLE} && done((performance.now() - start) / 1000))
    .observe(document.querySelector("#run"), {{attributes: true}});
}})"""


@dataclass(frozen=True)
class Race:
    name: str
    native: Result
    first: float  # Just after the page has loaded, with a worker to start and code to compile.
    best: Result


def race(timer: Timer, file: Path) -> Race:
    page = Playground()
    try:
        page.load("view=files")
        page.pick(file)
        page.wait("location.hash.includes('file:')")
        page.load(f"view=make&open=file:{file.name}")
        page.wait("new Promise((done) => setTimeout(done, 1000, true))")
        page.push("count", "#tabs")
        page.wait(f"{IDLE} && document.querySelector('.count .out')")
        first = float(page.text("#progress").split()[0])
        seconds = min(page.value(TIMED_RUN) for _ in range(REPEATS))
        best = Result(seconds, int(page.text(".count .out")))
    finally:
        page.close()
    return Race(file.stem, timer.measure(count(file)()), first, best)


def measure_page(timer: Timer) -> tuple[int, list[Race]]:
    if not CHROMIUM or not SITE.is_dir():
        raise Missing("the playground" if CHROMIUM else "chromium")
    page = Playground()
    try:
        size = page.first_load_bytes()
    finally:
        page.close()
    return size, [race(timer, file) for file in FILES]
