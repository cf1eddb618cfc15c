"""Times whole processes."""

import contextlib
import os
import shutil
import signal
import subprocess
import threading
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable

GNU_TIME = shutil.which("time")


@dataclass(frozen=True)
class Command:
    label: str
    argv: tuple[str, ...]
    # Reads the answer from the output. It raises ValueError if there is none.
    answer: Callable[[str], int]
    stdin: Path | None = None
    simd: str = ""
    answers_on_stderr: bool = False
    good_statuses: tuple[int, ...] = (0,)
    # Reads the seconds from the output, for a peer that runs for a set time and times itself.
    own_time: Callable[[str], float] | None = None


@dataclass(frozen=True)
class Result:
    seconds: float
    answer: int | None = None
    capped: bool = False
    error: str = ""
    peak_bytes: int | None = None


class Timer:
    """Runs each command once, or takes the best of several runs if it is short."""

    def __init__(self, folder: Path, cap: float) -> None:
        self.folder = folder
        self.cap = cap
        self.known: dict[Command, Result] = {}

    def measure(self, command: Command, cap: float | None = None) -> Result:
        if command not in self.known:
            self.known[command] = self.best_of_several(command, min(cap or self.cap, self.cap))
        return self.known[command]

    def best_of_several(self, command: Command, cap: float) -> Result:
        # A child of Python inherits its peak memory, so GNU time stands between the two.
        peak = self.folder / "peak"
        peak.write_text("")
        first = self.run(command, [GNU_TIME, "-f", "%M", "-o", str(peak)] if GNU_TIME else [], cap)
        kilobytes = peak.read_text().split()[-1:]
        if kilobytes and kilobytes[0].isdigit():
            first = replace(first, peak_bytes=1024 * int(kilobytes[0]))
        # Shared machines vary by a third from run to run, so all but long runs get three tries.
        is_short = first.answer is not None and first.seconds < 4
        most = 2 if command.own_time else 20
        repeats = max(2, min(most, int(1 / first.seconds))) if is_short else 0
        times = [self.run(command, [], cap).seconds for _ in range(repeats)]
        return replace(first, seconds=min([first.seconds, *times]))

    def run(self, command: Command, prefix: list[str], cap: float) -> Result:
        out, err = self.folder / "stdout", self.folder / "stderr"
        # A run that was capped may still be writing to the old files.
        out.unlink(missing_ok=True)
        err.unlink(missing_ok=True)
        env = {**os.environ, "PZL_SIMD": command.simd} if command.simd else None
        with open(command.stdin or os.devnull) as i, open(out, "w") as o, open(err, "w") as e:
            start = time.perf_counter()
            process = subprocess.Popen(
                [*prefix, *command.argv],
                stdin=i,
                stdout=o,
                stderr=e,
                env=env,
                start_new_session=True,
            )
            wait_for(process, cap)
            seconds = time.perf_counter() - start
        if seconds >= cap:
            return Result(cap, capped=True)
        try:
            if process.returncode in command.good_statuses:
                text = (err if command.answers_on_stderr else out).read_text()
                seconds = command.own_time(text) if command.own_time else seconds
                return Result(seconds, command.answer(text))
        except (ValueError, IndexError):
            pass
        return Result(seconds, error=err.read_text().strip().split("\n")[0] or "no answer")


def wait_for(process: subprocess.Popen[bytes], cap: float) -> None:
    """Popen's own timeout polls, which is too coarse for runs of a few milliseconds."""

    def end() -> None:
        with contextlib.suppress(ProcessLookupError):
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)

    alarm = threading.Timer(cap, end)
    alarm.start()
    try:
        process.wait()
    finally:
        alarm.cancel()
        end()
