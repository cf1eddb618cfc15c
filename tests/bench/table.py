"""The table of docs/benchmarks.md: work in plain words, beside the fastest peer that ran."""

from fnmatch import fnmatchcase

from report import Race, Report, duration, print_cells, print_machine
from rows import Row

CAP_SECONDS = 15
# Two runs of one program differ by this factor.
NOISE = 1.1

# The rows of each line, by name. A * makes a line of each name that fits, and {} is its last part.
PARTS = {
    "Counting from the rules": {
        "panditah": "Panditah, the digit puzzle of the README",
        "bit-masks/queens-14": "14 queens",
        "bit-masks/queens-16": "16 queens",
        "magic-4": "Magic squares, 4 by 4",
        "latin-7": "Latin squares, 7 by 7",
        "frontiers/loops-12": "Loops on 12 by 12 squares",
        "frontiers/knight-6": "Closed knight's tours, 6 by 6",
    },
    "Counting exact covers, from one DLX file": {
        "matrix/pentominoes-6x10": "Pentominoes, 6 by 10, turned and mirrored too",
        "matrix/queens-14": "14 queens",
        "matrix/langford-12": "Langford pairs of 1 to 12",
        "matrix/macmahon": "MacMahon's coloured squares, two corners given",
        "matrix/word-squares": "Word squares, 5 by 5",
        "matrix/domination": "Five queens that guard a chessboard",
    },
    "Counting assemblies, from one BurrTools file": {"burrs/*": "The burr `{}`"},
    "Proving that there is one solution": {
        "tdoku/easy": "50,000 easy sudokus",
        "tdoku/17_clue": "50,000 sudokus of 17 clues",
        "tdoku/magictour_top1465": "20,000 hard sudokus",
        "tdoku/forum_hardest_1106": "5,000 of the hardest sudokus known",
        "lines/slitherlink-20x20": "A slitherlink, 20 by 20",
        "lines/fillomino-17x13": "A fillomino, 17 by 13",
        "lines/nurikabe-12x12": "A nurikabe, 12 by 12",
        "lines/hashi-30x30": "A hashi, 30 by 30",
        "lines/galaxies-10x10": "A galaxies puzzle, 10 by 10",
    },
    "Finding one solution, or the best": {
        "large/queens-100": "100 queens",
        "large/golfers": "32 golfers in fours for 5 weeks, no pair twice",
        "best/golomb-9": "The shortest Golomb ruler of 9 marks",
        "best/queen-domination-8": "The fewest queens that guard a chessboard",
        "best/job-shop-la01": "The shortest schedule of 10 jobs on 5 machines",
    },
    "Making puzzles": {
        "make/sudoku x 500": "500 sudokus",
        "make/slitherlink-10x10 x 200": "200 slitherlinks, 10 by 10",
    },
}


def in_words(race: Race) -> str:
    if race.ours.capped and race.theirs.capped:
        return "neither finished"
    factor = max(race.ratio, 1 / race.ratio)
    stopped = race.ours.capped or race.theirs.capped
    if factor < NOISE and not stopped:
        return "level"
    times = "over " * stopped + (f"{factor:,.0f}" if factor >= 9.95 else f"{factor:.1f}")
    return f"{times} times as fast" if race.ratio >= 1 else f"**{times} times as slow**"


def with_fastest_peer(report: Report, rows: list[Row]) -> Race | None:
    best = None
    for row in rows:
        # A peer that is far slower than the best so far need not finish.
        race = report.race(row, best and 1.5 * best.theirs.seconds + 0.05)
        if race and (not best or race.theirs.seconds < best.theirs.seconds):
            best = race
    return best


def print_table(report: Report, rows: list[Row]) -> None:
    names = list(dict.fromkeys(row.name for row in rows))
    print_cells("Work", "pzl", "Fastest peer", "Its time", "pzl is")
    print_cells("---", "--:", "---", "--:", "---")
    for title, works in PARTS.items():
        print_cells(f"**{title}**", "", "", "", "")
        for pattern, words in works.items():
            fitting = [name for name in names if fnmatchcase(name, pattern)]
            report.faults += [f"no row is named {pattern}"] * (not fitting)
            for name in fitting:
                if race := with_fastest_peer(report, [row for row in rows if row.name == name]):
                    both = duration(race.ours), race.peer, duration(race.theirs)
                    print_cells(words.format(name.rpartition("/")[2]), *both, in_words(race))
    print()
    print_machine()
    report.print_gaps()
