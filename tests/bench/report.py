"""Runs the rows, and prints each as soon as it is done."""

import os
import platform
import re
import statistics
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable

from choice import Contest
from estimates import Coverage
from grades import GENRES, LEAST_SHARE, grades_by_level, share_in_order
from hints import MOST_SECONDS, first_hints, whole_paths
from in_browser import MOST_BYTES, MOST_RATIO, measure_page
from measure import Command, Result, Timer
from programs import COMPILER, PZL, Missing, Programs, installed, output_of
from rows import UNCACHED, Row

MOST_UNCACHED_BYTES = 50e6
MOST_LEARNING_BYTES = 300e6


@dataclass(frozen=True)
class Race:
    ours: Result
    peer: str
    theirs: Result

    @property
    def ratio(self) -> float:
        return self.theirs.seconds / self.ours.seconds


def duration(result: Result) -> str:
    seconds = result.seconds
    text = f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"
    return f"over {text}" if result.capped else text


def times(ratio: float, at_least: bool) -> str:
    text = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"
    return f"over {text}" if at_least else text


def megabytes(size: float | None) -> str:
    return "?" if size is None else f"{size / 1e6:.0f} MB"


def verdict(ratio: float, must: float | None, at_least: bool) -> str:
    if must is None:
        return ""
    met = "met" if ratio >= must else "not shown" if at_least else "**missed**"
    return f"{round(must, 2):,g}: {met}"


def ratio_and_verdict(row: Row, race: Race) -> tuple[str, str]:
    if race.ours.capped and race.theirs.capped:
        return "neither finished", ""
    if race.ours.capped:
        return f"under {times(race.ratio, False)}", verdict(0, row.must, False)
    eased = race.theirs.seconds / max(race.ours.seconds - row.slack_seconds, 1e-9)
    slack = f", within {row.slack_seconds * 1000:g} ms:" if row.slack_seconds else ":"
    met = verdict(eased, row.must, race.theirs.capped).replace(":", slack)
    return times(race.ratio, race.theirs.capped), met


def limited(amount: float, most: float | None, written: Callable[[float], str]) -> str:
    if most is None:
        return ""
    return f"{written(most)}: " + ("met" if amount < most else "**missed**")


def print_cells(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def cpu() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    name = re.search(r"model name\s*: (.*)", text)
    vectors = "AVX-512" if "avx512f" in text else "AVX2" if "avx2" in text else "no AVX"
    return f"{name[1] if name else platform.machine()}, {os.cpu_count()} cores, {vectors}"


def compilers() -> str:
    """Compilers leave their names in the programs that they build."""
    marks = re.findall(rb"(?:GCC: \(|[A-Za-z ]*clang version )[ -~]+", PZL.read_bytes())
    ours = max(marks, key=lambda mark: b"clang" in mark, default=b"unknown").decode()
    try:
        theirs = output_of(installed(COMPILER), "--version").splitlines()[0]
    except Missing:
        theirs = "none"
    return f"for pzl, {ours}; for the `.cpp` peers, {theirs} with -O3 -march=native"


def print_machine() -> None:
    print(f"- CPU: {cpu()}\n- Compiler: {compilers()}")


def print_coverage(bars: dict[str, Coverage]) -> None:
    print()
    print_cells("Bar of `--estimate`", "Held the truth", "Missed it", "No upper bound")
    print_cells("---", "--:", "--:", "--:")
    for name, bar in bars.items():
        print_cells(name, str(bar.held), str(bar.missed), str(bar.unbounded))


def print_grades(programs: Programs) -> None:
    print()
    print_cells("Genre", "Median grade by level", "Pairs in order", "Must reach")
    print_cells("---", "---", "--:", "---")
    for genre in GENRES:
        try:
            levels = grades_by_level(programs, genre)
        except Missing as peer:
            print_cells(genre.name, f"{peer} is not installed", "", "")
            continue
        medians = ", ".join(str(statistics.median_low(level)) for level in levels)
        share = 100 * share_in_order(levels)
        print_cells(genre.name, medians, f"{share:.1f}%", verdict(share, LEAST_SHARE, False))


class Report:
    def __init__(self, timer: Timer) -> None:
        self.timer = timer
        self.faults: list[str] = []
        self.missing: set[str] = set()
        self.means: dict[tuple[str, float], list[tuple[float, bool]]] = defaultdict(list)
        self.uncached_peaks: list[int] = []
        self.learning_peaks: list[int] = []

    def print_hints(self) -> None:
        print()
        print_cells("First hint", "Puzzles", "Median", "Slowest", "Must be under")
        print_cells("---", "--:", "--:", "---", "---")
        for folder, results in first_hints(self.timer):
            self.faults += [f"{name}: {one.error}" for name, one in results.items() if one.error]
            order = sorted(results, key=lambda name: results[name].seconds)
            median, slowest = results[order[len(order) // 2]], results[order[-1]]
            limit = limited(slowest.seconds, MOST_SECONDS, "{:g} s".format)
            times_taken = duration(median), f"{order[-1]}, {duration(slowest)}"
            print_cells(folder, str(len(order)), *times_taken, limit)
        print()
        print_cells("Whole path", "Steps", "Time")
        print_cells("---", "--:", "--:")
        for name, result in whole_paths(self.timer):
            self.faults += [f"{name}: {result.error}"] * bool(result.error)
            print_cells(name, result.error or str(result.answer or ""), duration(result))

    def print_page(self) -> None:
        try:
            size, races = measure_page(self.timer)
        except Missing as missing:
            print(f"\nNot built or installed, so not measured: {missing}.")
            return
        met = limited(size, MOST_BYTES, megabytes)
        print(f"\nThe playground's first load is {size / 1e6:.2f} MB. Under {met}.\n")
        print_cells("Count", "Native", "In the page", "Ratio", "Must be under", "First run")
        print_cells("---", "--:", "--:", "--:", "---", "--:")
        for race in races:
            if race.best.answer != race.native.answer:
                self.faults.append(f"{race.name}: the page has {race.best.answer}")
            ratio = race.best.seconds / race.native.seconds
            both = duration(race.native), duration(race.best), times(ratio, False)
            print_cells(race.name, *both, limited(ratio, MOST_RATIO, str), f"{race.first:.2f} s")

    def print(self, rows: list[Row], contests: Iterable[Contest]) -> None:
        print_machine()
        print("- Times are for the whole process, on one thread unless the row says otherwise.\n")
        print_cells("Work", "pzl", "Peak memory", "Peer", "Its time", "Ratio", "Must reach")
        print_cells("---", "--:", "--:", "---", "--:", "--:", "---")
        for row in rows:
            if race := self.race(row):
                self.print_race(row, race)
        self.print_means()
        self.print_memory(rows)
        self.print_choice(list(contests))
        self.print_gaps()

    def print_gaps(self) -> None:
        if self.missing:
            print(f"\nNot found, so not measured: {', '.join(sorted(self.missing))}.")
        for fault in dict.fromkeys(self.faults):
            print(f"\n**Fault:** {fault}")

    def measure_ours(self, command: Command) -> Result:
        result = self.timer.measure(command)
        if "--no-memo" in command.argv and result.peak_bytes:
            self.uncached_peaks.append(result.peak_bytes)
        return result

    def race(self, row: Row, peer_cap: float | None = None) -> Race | None:
        """Runs both sides and checks their answers. A row with no peer races itself."""
        try:
            command = row.ours()
            peer = row.peer() if row.peer else command
        except Missing as missing:
            self.missing.add(str(missing))
            return None
        except subprocess.CalledProcessError as failure:
            self.peer_failed(row, Path(failure.cmd[0]).name, failure.stderr.split("\n")[0])
            return None
        ours = self.measure_ours(command)
        if ours.error:
            self.faults.append(f"{row.name}: pzl: {ours.error}")
            return None
        theirs = self.timer.measure(peer, row.patience * ours.seconds if row.patience else peer_cap)
        if theirs.error:
            self.peer_failed(row, peer.label, theirs.error)
            return None
        if ours.capped:
            if row.expected is not None or not row.peer or not theirs.capped:
                self.faults.append(f"{row.name}: pzl: {duration(ours)}")
        elif row.expected not in (None, ours.answer):
            self.faults.append(f"{row.name}: pzl has {ours.answer}, not {row.expected}")
        elif row.same_work and theirs.answer not in (None, ours.answer):
            self.faults.append(f"{row.name}: pzl has {ours.answer}, {peer.label} {theirs.answer}")
        return Race(ours, peer.label, theirs)

    def print_race(self, row: Row, race: Race) -> None:
        ours = race.ours
        if row.name.startswith(("large/", "best/", "lines/")) and ours.peak_bytes:
            self.learning_peaks.append(ours.peak_bytes)
        if row.mean and not ours.capped:
            self.means[row.mean].append((race.ratio, race.theirs.capped))
        if row.peer:
            rest = race.peer, duration(race.theirs), *ratio_and_verdict(row, race)
        else:
            rest = "", "", "", limited(ours.seconds, row.most_seconds, "{:g} s".format)
        print_cells(row.name, duration(ours), megabytes(ours.peak_bytes), *rest)

    def peer_failed(self, row: Row, peer: str, error: str) -> None:
        if row.peer_may_decline:
            print_cells(row.name, "", "", peer, "declines", "", "")
        else:
            self.faults.append(f"{row.name}: {peer}: {error}")

    def print_means(self) -> None:
        for (name, must), ratios in self.means.items():
            mean = statistics.geometric_mean(ratio for ratio, _ in ratios)
            capped = any(capped for _, capped in ratios)
            title = f"{name}, geometric mean of {len(ratios)}"
            print_cells(title, "", "", "", "", times(mean, capped), verdict(mean, must, capped))

    def print_choice(self, contests: list[Contest]) -> None:
        if not contests:
            return
        for each in contests:
            if each.auto.error or each.auto.answer not in (None, each.best.answer):
                self.faults.append(f"{each.name}: auto differs from {each.engine}")
        finished = [each for each in contests if not each.best.capped]
        print(f"\n`auto` against the best forced engine: the worst of {len(finished)}.\n")
        print_cells("Work", "auto", "Best forced", "Its time", "Ratio, less 10 ms", "At most 2")
        print_cells("---", "--:", "---", "--:", "--:", "---")
        for each in sorted(finished, key=lambda each: -each.ratio)[:8]:
            met = "met" if each.ratio <= 2 and not each.auto.capped else "**missed**"
            ratio = times(each.ratio, each.auto.capped)
            both = duration(each.auto), each.engine, duration(each.best)
            print_cells(each.name, *both, ratio, met)
        if unfinished := [each.name for each in contests if each.best.capped]:
            print(f"\nNo engine finished in time: {', '.join(unfinished)}.")

    def print_memory(self, rows: list[Row]) -> None:
        for name, command in UNCACHED.items():
            if any(row.name.startswith(name) for row in rows):
                self.measure_ours(command())
        for title, peaks, most in (
            ("most memory with --no-memo", self.uncached_peaks, MOST_UNCACHED_BYTES),
            ("most memory of large, best and lines", self.learning_peaks, MOST_LEARNING_BYTES),
        ):
            if peaks:
                met = limited(max(peaks), most, megabytes)
                print_cells(title, "", megabytes(max(peaks)), "", "", "", met)
