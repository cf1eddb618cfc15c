"""Command lines for pzl and its peers. Each is made only when its row is run."""

import json
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Callable

from measure import Command

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INPUTS = HERE / "inputs"
PZL = Path(os.environ.get("PZL", ROOT / "build" / "pzl")).resolve()
COMPILER = os.environ.get("CXX", "c++")


class Missing(Exception):
    """A peer or its input is not installed. The argument is its name."""


def installed(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise Missing(name)


def output_of(*argv: str | Path) -> str:
    return subprocess.run(argv, check=True, capture_output=True, text=True).stdout


def flatzinc_solutions(text: str) -> int:
    return text.count("----------\n")


def flatzinc_best(text: str) -> int:
    if not text.endswith("==========\n"):
        raise ValueError("no value was proved best")
    return int(re.findall(r"^objective = (-?\d+)", text, re.M)[-1])


def clingo_solutions(text: str) -> int:
    return int("".join(re.findall(r"^Models +: (\d+)$", text, re.M)))


def found_one(text: str) -> int:
    return int(bool(text.strip()))


def last_number(text: str) -> int:
    return int(text.rpartition(" ")[2])


def best_by_pzl(text: str) -> int:
    return int(json.loads(text.splitlines()[-1]).get("best", ""))


def clashing_rules(text: str) -> int:
    return len(json.loads(text)["clash"])


def unique_by_pzl(text: str) -> int:
    return [line.split()[-1] for line in text.splitlines()].count("1")


def unique_by_qqwing(text: str) -> int:
    return text.count("is unique")


def pzl(
    verb: str,
    file: Path,
    flags: str = "",
    label: str = "pzl",
    simd: str = "",
    answer: Callable[[str], int] = int,
) -> Command:
    threads = [] if "--threads" in flags else ["--threads", "1"]
    return Command(label, (str(PZL), verb, str(file), *flags.split(), *threads), answer, simd=simd)


def baseline(file: Path, flags: str = "") -> Command:
    return pzl("count", file, f"{flags} --engine dlx --no-memo", "pzl's dlx")


def qqwing(file: Path) -> Command:
    argv = (installed("qqwing"), "--solve", "--count-solutions", "--one-line")
    return Command("qqwing", argv, unique_by_qqwing, file)


class Programs:
    """Those that need files made for them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    @cache
    def compiled(self, name: str, *defines: str) -> str:
        program = str(self.folder / "".join([name, *defines]))
        flags = ["-std=c++20", "-O3", "-march=native", *defines]
        output_of(installed(COMPILER), *flags, HERE / f"{name}.cpp", "-o", program)
        return program

    def hand_written(self, name: str, define: str) -> Command:
        return Command(f"{name}.cpp", (self.compiled(name, define),), int)

    def links(self, file: Path) -> Command:
        return Command("links.cpp", (self.compiled("links"),), int, file)

    def flattened(self, model: Path, *data: Path) -> str:
        """Flattening and MiniZinc's own printing are left out of Gecode's time."""
        flat = self.folder / f"{model.stem}.fzn"
        argv = [installed("minizinc"), "-c", "--solver", "gecode", "--no-output-ozn", "--fzn", flat]
        output_of(*argv, model, *data)
        return str(flat)

    def gecode(self, model: str, data: str = "", flags: str = "-a") -> Command:
        flat = self.flattened(INPUTS / f"{model}.mzn", self.file(f"{model}.dzn", data))
        argv = (installed("fzn-gecode"), *flags.split(), flat)
        return Command("Gecode", argv, flatzinc_solutions)

    def flattening_and_gecode(self, model: str, data: str) -> Command:
        argv = (installed("minizinc"), "--solver", "gecode", str(INPUTS / f"{model}.mzn"))
        return Command("MiniZinc", (*argv, "-D", data), flatzinc_solutions)

    def gecode_best(self, file: Path) -> Command:
        flat = self.flattened(self.exported(file, "minizinc", ".mzn"))
        return Command("Gecode", (installed("fzn-gecode"), flat), flatzinc_best)

    def clingo(self, model: str, facts: str, *flags: str) -> Command:
        """Looks for two solutions. The status 30 says that there were fewer."""
        files = INPUTS / f"{model}.lp", self.file(f"{model}.lp", facts)
        argv = (installed("clingo"), "--models=2", "--quiet", *flags, *map(str, files))
        return Command("clingo", argv, clingo_solutions, good_statuses=(30,))

    def exported(self, file: Path, to: str, suffix: str, flags: str = "") -> Path:
        text = output_of(PZL, "export", file, "--to", to, *flags.split())
        lines = [line for line in text.splitlines(True) if not line.startswith("|")]
        return self.file("".join([file.stem, *flags.split(), suffix]), "".join(lines))

    def minizinc(self, file: Path) -> Command:
        """Starts, and finds one solution."""
        model = str(self.exported(file, "minizinc", ".mzn"))
        argv = (installed("minizinc"), "--solver", "gecode", model)
        return Command("MiniZinc", argv, flatzinc_solutions)
