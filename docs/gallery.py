#!/usr/bin/env python3
"""Makes docs/gallery.md and its pictures from the bundled puzzles. $PZL names the program."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

DOCS = Path(__file__).resolve().parent
ROOT = DOCS.parent
IMAGES = DOCS / "images" / "gallery"
PZL = os.environ.get("PZL", str(ROOT / "build" / "pzl"))

# These are shown too.
PACKINGS = {"pentominoes", "hexiamonds", "tetrahexes", "soma-cube", "magic-hexagon"}
BEST_WIDTH = 440  # In pixels: about ten cells.
HEAD = """# Gallery

One bundled puzzle of each kind, as `pzl draw NAME -o page.svg` and `pzl solve NAME -o answer.svg`
give it. A name leads to the puzzle's file, which has its rules and
[`draw` lines](language.md#drawing). `python3 docs/gallery.py` makes this page.
"""


def is_printed(path: Path) -> bool:
    """Whether it, or a file that it uses, has `draw` lines, links or regions."""
    text = path.read_text()
    used = re.findall(r'^use "(.*?)"', text, re.M)
    return bool(re.search(r"^(draw|links|regions)\b|^[^#\n]* draw ", text, re.M)) or any(
        is_printed((ROOT if name.startswith("std/") else path.parent) / name) for name in used
    )


def picture(verb: str, puzzle: Path, *flags: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder) / "picture.svg"
        subprocess.run([PZL, verb, puzzle, *flags, "-o", image], check=True, capture_output=True)
        return image.read_text()


def width_of(svg: str) -> float:
    return float(svg.split('width="')[1].split('"')[0])


def unsolved_pictures() -> dict[Path, str]:
    """Of the puzzles whose names differ only by a size, the one that is nearest the best width."""
    kinds: dict[str, list[tuple[Path, str]]] = {}
    for puzzle in sorted(ROOT.glob("puzzles/*/*.pzl")):
        if puzzle.stem in PACKINGS or is_printed(puzzle):
            kind = re.sub(r"-(\d+x\d+(-grids)?|small|hard|board)$", "", puzzle.stem)
            kinds.setdefault(kind, []).append((puzzle, picture("draw", puzzle)))
    return dict(
        sorted(min(kind, key=lambda one: abs(width_of(one[1]) - BEST_WIDTH))
               for kind in kinds.values())
    )


def page_of(puzzles: list[Path]) -> str:
    lines = [HEAD.rstrip()]
    for folder in sorted({puzzle.parent for puzzle in puzzles}):
        lines += [f"\n## {folder.name.capitalize()}\n", "| Name | Puzzle | Answer |\n|---|---|---|"]
        lines += [
            f"| [`{name}`](../puzzles/{folder.name}/{name}.pzl) "
            f"| ![{name}, unsolved](images/gallery/{name}.svg) "
            f"| ![{name}, solved](images/gallery/{name}-solved.svg) |"
            for name in (puzzle.stem for puzzle in puzzles if puzzle.parent == folder)
        ]
    return "\n".join(lines) + "\n"


def main() -> None:
    unsolved = unsolved_pictures()
    solved = {one: picture("solve", one, "--threads", "1", "--limit", "1") for one in unsolved}
    IMAGES.mkdir(exist_ok=True)
    for old in IMAGES.glob("*.svg"):
        old.unlink()
    for puzzle in unsolved:
        (IMAGES / f"{puzzle.stem}.svg").write_text(unsolved[puzzle])
        (IMAGES / f"{puzzle.stem}-solved.svg").write_text(solved[puzzle])
    (DOCS / "gallery.md").write_text(page_of(list(unsolved)))


if __name__ == "__main__":
    main()
