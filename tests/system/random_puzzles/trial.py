"""Runs pzl on one puzzle, and compares each answer with the brute force's."""

import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from harness import json_lines, pzl

from .expressions import World
from .symmetry import classes

# These puzzles are over in the first round, so the chooser's thresholds are brought down to them.
THRESHOLDS = {
    "first_round": [1, 300, 3000],
    "least_turn": [0],
    "compile_cost": [0],
    "entry_of_work": [1, 1e9, 1e9],
    "optimism": [1e-3, 1, 1e3],
    "clearly_faster": [0.6, 1e6],
    "reach_for_one": [1e9],
    "plenty_of_solutions": [1e9],
    "links_node": [0, 500],
    "probing_after": [0],
    "probing_nodes": [0],
    "probing_trials": [2, 48],
    "deciders_after": [0, 0, 1e6],
    "deciders_reach": [1e-3, 128],
    "sat_share": [0.01, 3],
    "decider_share": [0.01, 0.75, 30],
    "head_start_from": [0, 3e5],
    "small_count": [2, 1000],
    "sat_share_for_best": [0.01, 0.5, 30],
    "restarts_share_for_best": [0.125, 30],
    "table_share_for_best": [0.01, 1, 30],
    "helper_proof": [1, 4e6],
    "last_helper_proof": [1, 4e9],
    "layer_surprise": [0, 8],
    "free_states": [2, 1e6, 1e6],
    "cold_start": [0, 0, 1e6],
    "slice_states": [1, 3],
    "slices_after": [0, 0, 1e9],
    "settle": [0, 3000, 1e9],
    "components_after": [0, 1e9],
    "batch_glance": [0, 500],
    "long_cut": [0],
    "long_round": [1],
    "portion_trial": [100],
    "long_portion": [300],
}
# In the order of engine/solve/method.hpp.
METHODS = "backtrack probing dlx bitset restarts branch-and-bound sat".split()
METHODS += "slot-layers item-layers best-layers".split()
SAVINGS = ["renaming", "where", "like cells", "components", "Burnside", "images"]
RULE_SAVINGS = ["symmetries of the rules", "one place for each tile"]


def lowered_thresholds(rng):
    return ",".join(f"{name}={rng.choice(values)}" for name, values in THRESHOLDS.items())


def eager_for_symmetry(rng):
    """The policy under which even a small puzzle is cut by the symmetries of its rules."""
    return (
        "first_round=1,least_turn=0,compile_cost=0,growth=0.1,components_after=0,symmetry_after=0,"
        "symmetry_reading=0,split_share=1e9,cut_gain=0.01,trunk_gain=1,short_layers=0,"
        f"symmetry_share={rng.choice([300, 1e6, 1e6])},many_symmetries={rng.choice([2, 1000])},"
        f"long_cut={rng.choice([30, 3000])},"
        f"most_sectors={rng.choice([4, 4096, 4096])},cut_share={rng.choice([1, 1000])}"
    )


def only(method):
    """The policy under which this method works alone, where it can serve."""
    return f"only={METHODS.index(method)}"


def reached_in(stats):
    found = set(re.findall(r"^choice: (\S+)", stats, re.M))
    found |= set(re.findall(r"^choice: finish (\S+)", stats, re.M))
    methods = "".join(re.findall(r"^method: .*", stats, re.M))
    return found | {saving for saving in SAVINGS + RULE_SAVINGS if saving in methods}


def comparable(puzzle, values, variables, placements, links, regions):
    """A solution in one form for both sides. JSON may give a large integer as a string."""

    def texts(entries):
        return tuple(map(str, entries))

    laid = [
        (name * puzzle.names_known, tuple(cells), texts(puts)) for name, cells, puts in placements
    ]
    filling = texts(values), tuple(map(texts, variables)), tuple(sorted(laid))
    return *filling, texts(links), tuple(map(tuple, regions))


def from_brute_force(puzzle, solution):
    links = [value for _, value in solution.links]
    regions = sorted(map(sorted, puzzle.regions_in(solution)))
    return comparable(puzzle, *solution[:3], links, regions)


def row_by_row(value, shape):
    if not shape:
        return [value]
    assert isinstance(value, list) and len(value) == shape[0], f"{value} has not the shape {shape}"
    return [entry for row in value for entry in row_by_row(row, shape[1:])]


def from_json(puzzle, line):
    assert not puzzle.helpers & set(line["vars"]), f"{line} has a helper"
    variables = [
        [] if var.name in puzzle.helpers else row_by_row(line["vars"][var.name], var.shape)
        for var in puzzle.vars
    ]
    placements = [
        (p["piece"], p["cells"], p.get("puts") or [None] * len(p["cells"]))
        for p in line["placements"]
    ]
    return comparable(puzzle, line["values"], variables, placements, line["links"], line["regions"])


def as_shown(value):
    if isinstance(value, (list, tuple)):
        return list(map(as_shown, value))
    return value if value is None else str(int(value) if isinstance(value, bool) else value)


def projected_models(dimacs, most):
    """How many models differ on the variables of `c p show`, or on any, by CaDiCaL's command."""
    shown = set(" ".join(re.findall(r"^c p show(.*) 0$", dimacs, re.M)).split())
    if not re.search(r"^c p show", dimacs, re.M):
        variables = int(re.findall(r"^p cnf (\d+)", dimacs, re.M)[0])
        shown = set(map(str, range(1, variables + 1)))
    for found in range(most):
        command = ["cadical", "-q", "-f"]  # -f: there are more clauses than the header says.
        done = subprocess.run(command, input=dimacs, capture_output=True, encoding="utf-8")
        if done.returncode == 20:
            return found
        literals = [word for word in done.stdout.split() if word.lstrip("-") in shown]
        dimacs += "".join(f"{-int(literal)} " for literal in literals) + "0\n"
    return most


class Trial:
    """One puzzle, with what counts as the same solution."""

    def __init__(self, test, puzzle, seed, up_to):
        self.test, self.puzzle, self.seed, self.up_to = test, puzzle, seed, up_to
        self.count = self.total = self.class_of = self.original = self.context = None
        self.rng, self.policy = random.Random(seed), ""

    def expect_brute_force(self):
        puzzle, up_to = self.puzzle, self.up_to
        if up_to == "none":
            groups = [[solution] for solution in puzzle.solutions]
        else:
            groups = classes(puzzle.solutions, puzzle.board, puzzle.pieces, up_to)
        self.count, self.total = len(groups), len(puzzle.solutions)
        self.class_of = {
            from_brute_force(puzzle, solution): at
            for at, group in enumerate(groups)
            for solution in group
        }
        self.original = {from_brute_force(puzzle, each): each for each in puzzle.solutions}

    def expect_plain_search(self):
        """Returns whether it is quick to visit every solution."""
        limits = ["--limit", "200000", "--time-limit", "3"]
        done = self.call("backtrack", "", "count", "--no-memo", "--threads", "1", *limits)
        self.test.assertIn(done.returncode, (0, 3), done.stderr + self.context)
        summary = json_lines(done.stdout)[-1]
        self.count, self.total = summary.get("count"), summary.get("total")
        return summary["status"] == "complete"

    def call(self, engine, simd, *args):
        args = [*args, "-", "--json", "--stats", "--engine", engine, "--up-to", self.up_to]
        # Small matrices get a dense tree only if it is asked for.
        policy = ",".join(filter(None, [self.policy, "dense_from=0" * (self.seed % 2)]))
        env = {"PZL_POLICY": policy} | ({"PZL_SIMD": simd} if simd else {})
        settings = " ".join(f"{name}={value}" for name, value in env.items())
        self.context = f"\nseed {self.seed}: {settings} pzl {' '.join(args)}\n{self.puzzle.text}"
        done = pzl(*args, stdin=self.puzzle.text, env=env)
        self.test.reached |= reached_in(done.stderr)
        return done

    def answer(self, engine, simd, *args):
        """The JSON lines, or None if the engine rightly declines the puzzle."""
        done = self.call(engine, simd, *args)
        if engine == "bitset" and done.returncode == 2 and "bitset" in done.stderr:
            self.test.assertFalse(self.puzzle.is_plain_packing(), done.stderr + self.context)
            return None
        status = 1 if args[0] == "solve" and self.count == 0 else 0
        self.test.assertEqual(done.returncode, status, done.stderr + self.context)
        lines = json_lines(done.stdout)
        self.check_summary(lines, best=self.puzzle.best, best_so_far=None)
        return lines

    def check_summary(self, lines, **expected):
        found = {field: lines[-1].get(field) for field in expected}
        expected = {field: as_shown(value) for field, value in expected.items()}
        self.test.assertEqual(found, expected, self.context)

    def classes_listed(self, lines):
        """Checks each solution with what is shown under it, and that no class comes twice."""
        solutions = [line for line in lines if line["type"] == "solution"]
        listed = [from_json(self.puzzle, line) for line in solutions]
        strangers = [solution for solution in listed if solution not in self.class_of]
        self.test.assertFalse(strangers[:3], "these are no solutions" + self.context)
        times = Counter(self.class_of[solution] for solution in listed)
        repeated = [solution for solution in listed if times[self.class_of[solution]] > 1]
        self.test.assertFalse(repeated[:3], "these repeat a class" + self.context)
        for line, solution in zip(solutions, listed):
            world = World(self.original[solution])
            shown = [(label, expr.value(world)) for label, expr in self.puzzle.shows]
            self.test.assertEqual(as_shown(line["shown"]), as_shown(shown), self.context)
        return len(listed)

    def run(self, engine, simd, *args):
        lines = self.answer(engine, simd, *args)
        if lines:
            self.check_summary(lines, status="complete", count=self.count, total=self.total)
        return lines

    def check_count(self, engine, simd, *args):
        self.run(engine, simd, "count", *args)

    def check_listing(self, engine, simd, *args):
        lines = self.run(engine, simd, "solve", "--all", *args)
        if lines:
            self.test.assertEqual(self.classes_listed(lines), self.count, self.context)
        return lines

    def check_limit(self, engine, simd, *args):
        verb, limit = self.rng.choice(["count", "solve"]), self.rng.choice([1, 2, 5])
        lines = self.answer(engine, simd, verb, "--limit", str(limit), *args)
        if lines:
            wanted = min(self.count, limit)
            self.check_summary(lines, **{"at_least" if self.count >= limit else "count": wanted})
            listed = wanted if verb == "solve" else 0
            self.test.assertEqual(self.classes_listed(lines), listed, self.context)

    def check_first(self, engine, simd, *args):
        """A plain `solve` counts, unless it has found a best solution."""
        is_best = self.puzzle.best is not None
        lines = (self.answer if is_best else self.run)(engine, simd, "solve", *args)
        if lines:
            self.test.assertEqual(self.classes_listed(lines), min(self.count, 1), self.context)
        if lines and is_best:
            self.check_summary(lines, status="best", count=None, total=None)
            self.test.assertIn(int(lines[-1]["at_least"]), range(1, self.count + 1), self.context)

    def check_pick(self, engine, simd, seed, *args):
        """The solution that `solve --seed` shows, in a list. The count follows as usual."""
        counts = self.puzzle.best is None and "--limit" not in args
        lines = (self.run if counts else self.answer)(
            engine, simd, "solve", "--seed", str(seed), *args
        )
        if lines:
            self.test.assertEqual(self.classes_listed(lines), min(self.count, 1), self.context)
        return lines and [line for line in lines if line["type"] == "solution"]

    def check_any(self, engine, simd, *args):
        checks = [self.check_count, self.check_listing, self.check_limit]
        checks += [self.check_first] * bool(self.puzzle.objective)
        self.rng.choice(checks)(engine, simd, *args)

    def check_batch(self, engine, folder):
        if self.puzzle.values and "values" not in self.puzzle.helpers:
            blank = Path(folder, "givens")
            blank.write_text(" ".join("." * len(self.puzzle.board.cells)) + "\n")
            self.check_count(engine, "", "--givens", str(blank))

    def check_cnf(self):
        done = pzl("export", "-", "--to", "cnf", stdin=self.puzzle.text)
        context = f"\nseed {self.seed}: pzl export --to cnf\n{self.puzzle.text}"
        self.test.assertEqual(done.returncode, 0, done.stderr + context)
        self.test.assertEqual(projected_models(done.stdout, self.total + 1), self.total, context)

    def check_drawing(self, folder):
        """`check` accepts what `solve` draws."""
        puzzle, answer = Path(folder, "puzzle.pzl"), Path(folder, "answer")
        puzzle.write_text(self.puzzle.text, encoding="utf-8")
        style = self.rng.choice([[], [], ["--ascii"], ["--json"]])
        drawn = pzl("solve", puzzle, "--limit", "1", *style)
        answer.write_text(drawn.stdout, encoding="utf-8")
        done = pzl("check", puzzle, answer)
        context = f"\nseed {self.seed}: pzl check\n{self.puzzle.text}{drawn.stdout}{done.stdout}"
        self.test.assertEqual((drawn.returncode, done.returncode), (0, 0), done.stderr + context)

    def check_checkpoint(self, engine, folder):
        saved = Path(folder, "checkpoint")
        self.check_count(engine, "", "--checkpoint", str(saved), "--threads", self.rng.choice("12"))
        saved.unlink()

    def check_shards(self, engine, _):
        shards = [self.call(engine, "", "count", "--shard", f"{at}/2").stdout for at in "12"]
        merged = pzl("merge", "-", stdin="".join(shards))
        self.test.assertEqual(merged.stdout, f"{self.count}\n", merged.stderr + self.context)

    def check_choices(self, engine, folder, long_runs):
        """Every kind of question, under thresholds that make the chooser use all that it has."""
        rng = self.rng
        self.policy = lowered_thresholds(rng)
        self.check_count(engine, "", "--threads", rng.choice("12"))
        listings = [self.check_listing(engine, "", "--threads", threads) for threads in "13"]
        self.test.assertEqual(*listings, self.context)
        self.policy = lowered_thresholds(rng)
        self.check_limit(engine, "")
        for check in long_runs:
            check(engine, folder)
        self.check_batch(engine, folder)
        self.policy = ""

    def check_method(self, method, check=check_any):
        self.policy = only(method)
        check(self, "auto", "", "--threads", "1")
        self.policy = ""
