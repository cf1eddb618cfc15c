"""The steps that `pzl hint` finds, and the grade.

PZL_RANDOM_SEED and PZL_RANDOM_PUZZLES are as in test_random_puzzles.py.
"""

import os
import random
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, json_lines, pzl
from random_puzzles.hints import HintedLined, HintedPuzzle, HintedWrapped, PathCheck

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", 40))
KINDS = [HintedPuzzle, HintedLined, HintedPuzzle, HintedWrapped, HintedPuzzle]
ENGINES = ["sat", "backtrack", "dlx", "bitset"]
# The engines then get every question that propagation does not settle.
NO_SHORT_SEARCH = {"PZL_POLICY": "batch_glance=0"}


class RandomPaths(unittest.TestCase):
    def check(self, seed, folder):
        puzzle, rng = KINDS[seed % len(KINDS)](seed), random.Random(seed)
        if not puzzle.solutions:
            return
        check, args = PathCheck(self, puzzle), ["hint", "-", "--all", "--json"]
        slots = puzzle.visible_slots(rng.choice(puzzle.solutions))
        entries = [entry for entry in slots if str(entry[0]).startswith(("v", "cell"))]
        if entries and not puzzle.pieces and rng.random() < 0.3:
            slot, value = rng.choice(entries)
            check.enter(slot, value)
            args.append(Path(folder, "position"))
            args[-1].write_text(f"{slot} = {value}\n", encoding="utf-8")
        with self.subTest(seed=seed, text=puzzle.text):
            done = pzl(*args, stdin=puzzle.text)
            self.assertEqual(done.returncode, 0, done.stderr)
            *steps, last = json_lines(done.stdout)
            for step in steps:
                check.check_step(step)
            check.check_end(last, len(steps))

            engine = ENGINES[seed % len(ENGINES)]
            flags = ["--engine", engine, "--threads", rng.choice("123")]
            env = NO_SHORT_SEARCH | {"PZL_SIMD": rng.choice(["scalar", "avx2"])}
            again = pzl(*args, *flags, stdin=puzzle.text, env=env)
            if not (engine == "bitset" and again.returncode == 2 and "bitset" in again.stderr):
                self.assertEqual(again.stdout, done.stdout, f"{flags} {again.stderr}")

    def test_every_step_agrees_with_brute_force_on_every_engine(self):
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
                self.check(seed, folder)


def path_of(text, *flags, env=None):
    done = pzl("hint", "-", "--all", "--json", *flags, stdin=text, env=env)
    assert done.returncode == 0, done.stderr
    *steps, last = json_lines(done.stdout)
    return steps, last


def bundled(name):
    return (ROOT / name).read_text(encoding="utf-8")


class ChosenPaths(unittest.TestCase):
    def test_long_steps_are_the_same_whichever_engine_proves_them(self):
        for name in ["latin/skyscrapers-5x5", "shading/numberlink", "polyominoes/spare-square"]:
            text = bundled(f"puzzles/{name}.pzl")
            path = path_of(text, "--threads", "1")
            self.assertGreaterEqual(max(step["size"] for step in path[0]), 5, name)
            for engine in ["auto", "sat", "backtrack"]:
                flags = ["--engine", engine, "--threads", "2"]
                self.assertEqual(path_of(text, *flags, env=NO_SHORT_SEARCH), path, (name, engine))

    def test_the_grade_is_the_documented_formula(self):
        weights = {"direct": 1, "cases": 4, "pair": 8, "trial": 16, "search": 32}
        steps, last = path_of(bundled("puzzles/filling/suguru.pzl"))
        self.assertGreaterEqual(len({step["technique"] for step in steps}), 3)
        costs = [max(step["size"], 1) * weights[step["technique"]] for step in steps]
        self.assertEqual(last["grade"], max(costs) + sum(cost - 1 for cost in costs) // 10)

    def test_a_hidden_single_is_one_step_with_no_pencil_marks_before_it(self):
        rows = ["." * 9, "...1.....", "......1..", ".1.......", "." * 9, "." * 9, "..1......"]
        text = f'use "std/sudoku.pzl"\ngivens "{"/".join(rows + ["." * 9] * 2)}"'
        (step,) = json_lines(pzl("hint", "-", "--json", stdin=text).stdout)
        self.assertEqual((step["of"], step["holds"], step["size"]), ("cell(0, 0)", 1, 5))

    def test_one_rule_is_enough_even_if_propagation_does_not_see_it(self):
        text = "var a, b in 1..2\nvar c in 1..3\nvar d in 1..9\nrequire distinct([a, b, c, d])"
        steps, last = path_of(text)
        found = [(s["of"], s.get("holds", s.get("removed")), s["size"]) for s in steps]
        self.assertEqual((found, last["solved"]), ([("c", 3, 1), ("d", [1, 2, 3], 1)], False))

    def test_pairs_of_unequal_cells_are_graded_like_distinct(self):
        start = 'board box(4, 4)\nvalues 1..4\ngivens "1.../..2./.3../...4"\n'
        start += "for line in rows + columns + blocks(2, 2) "
        whole = path_of(start + "{ require distinct(line) }")[1]
        pairs = "for a in line for b in line if a.pos < b.pos { require a != b }"
        self.assertTrue(whole["solved"])
        self.assertLessEqual(abs(path_of(start + pairs)[1]["grade"] - whole["grade"]), 1)

    def test_a_card_takes_one_step_for_each_piece_that_is_not_given(self):
        text = bundled("tests/cases/helpers/pentomino-card.pzl").partition("givens")[0]
        given = "UUXFFWW.../UXXXFFWW../UUX.F..W../L........./LLLL....../IIIII....."
        steps, last = path_of(f'{text}givens "{given}"')
        self.assertEqual(sorted(step["holds"] for step in steps), sorted("VNYZTP"))
        self.assertTrue(last["solved"])

    def test_the_options_of_an_exact_cover_problem_are_steps(self):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "three.dlx")
            file.write_text("a b c\na b\nb c\na c\nc\n", encoding="utf-8")
            *steps, last = json_lines(pzl("hint", file, "--all", "--json").stdout)
        taken = {step["of"]: int(step["holds"]) for step in steps}
        self.assertEqual(taken, {"option1": 1, "option2": 0, "option3": 0, "option4": 1})
        self.assertTrue(last["solved"])
