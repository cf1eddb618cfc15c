"""pzl check: right, wrong and unfinished answers, in every form."""

import itertools
import json
import random

from explaining import (
    DOMINOES,
    ENGINES,
    FORMATS,
    HEXES,
    HOLES,
    LATIN,
    PANDITAH,
    PYRAMID,
    QUEENS,
    SUDOKU,
    WEIGHTS,
    WORD_SUM,
    ExplainCase,
    latin_cell,
    latin_picture,
    latin_solutions,
    loads_missed,
)
from harness import CASES, json_lines, pzl

ONE_WRONG_TILE = """
    . . . 7 . . .
    . . 3 9 9 . .
    . 2 5 6 8 3 .
    1 4 0 6 7 0 1
    4 2 . . . 8 4
"""
SIX_BY_SIX = "536142/214563/641325/325614/463251/152436"
TATAMI = CASES / "mixed" / "tatami.pzl"


class CheckCase(ExplainCase):
    def check(self, puzzle, answer, *flags, status=0):
        return self.output("check", puzzle, "-", *flags, stdin=answer, status=status)

    def judged(self, puzzle, answer, *flags):
        done = pzl("check", self.file(puzzle), "-", "--json", *flags, stdin=answer)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        (line,) = json_lines(done.stdout)
        self.assertEqual(done.returncode == 0, line["verdict"] in ("correct", "can_be_finished"))
        return line

    def kinds(self, puzzle, answer, *flags):
        return sorted(fault["kind"] for fault in self.judged(puzzle, answer, *flags)["faults"])


class Values(CheckCase):
    def test_panditah_with_one_wrong_tile(self):
        for answer in (ONE_WRONG_TILE, "7/399/25683/1406701/42 84"):
            self.assert_has(
                self.check(PANDITAH, answer, status=1),
                'panditah.pzl:16: "multiple of seven"',
                "is 1406701, which leaves remainder 2 when divided by 7",
                "number([E, K, R]) is 242, which leaves remainder 4 when divided by 7",
                "wrong: 4 faults",
                "tile 4 must be used twice\n  it is used 3 times, on K, Q and T",
                "tile 5 must be used twice\n  it is used once",
            )

    def test_word_sum(self):
        right = "S = 9\nE = 5\nN = 6\nD = 7\nM = 1\nO = 0\nR = 8\nY = 2\n"
        for answer in (right, right.replace("\n", ", "), right.replace(" ", "").replace("\n", " ")):
            self.assertEqual(self.check(WORD_SUM, answer), "correct\n")
        text = self.check(WORD_SUM, right.replace("Y = 2", "Y = 5"), status=1)
        self.assert_has(text, "E and Y are both 5", "10652", "10655", "wrong: 2 faults")

    def test_lists(self):
        for answer in ("q = [1, 3, 0, 2]", "q = 1 3 0 2", "q[0]=1 q[1]=3; q[2] = 0\nq[3] = 2"):
            self.assertEqual(self.check(QUEENS, answer, "-D", "n=4"), "correct\n")

    def test_sudoku_in_the_forms_people_save(self):
        rows = SIX_BY_SIX.split("/")
        ruled = "\r\n".join(" ".join(row[:3]) + " | " + " ".join(row[3:]) for row in rows)
        pasted = "\n".join("\t".join(row) for row in rows)
        for answer in (SIX_BY_SIX, "".join(rows), "\n".join(rows), "\ufeff" + ruled, pasted):
            self.assertEqual(self.check(SUDOKU, answer), "correct\n")

    def test_a_changed_given_is_named(self):
        swapped = SIX_BY_SIX.translate(str.maketrans("12", "21"))
        self.assertEqual(self.kinds(SUDOKU, swapped), ["given"] * 4)

    def test_a_value_outside_the_list(self):
        text = self.check(SUDOKU, "7" + SIX_BY_SIX[1:], status=1)
        self.assert_has(text, "cell(0, 0)", "7 is not among 1..6")

    def test_each_kind_of_rule_gives_its_values(self):
        line = 'board "A B C D"\nvalues 0..9\nrequire '
        for rule, detail in [
            ("A + D <= 3", "A + D is 5, which is more than 3"),
            ("A > 1 or B > 0", "A is 1"),
            ("A != C", "A and C are both 1"),
            ("prime(D)", "D is 4, which is not prime"),
            ("[A, B] in [[1, 2], [3, 0]]", "[A, B] is [1, 0]"),
            ("runs(board, [3])", "are [1, 2], not [3]"),
            ("connected(board, 1)", "2 separate groups"),
            ("D divides A + 5", "remainder 2 when divided by D = 4"),
        ]:
            with self.subTest(rule):
                self.assertIn(detail, self.check(line + rule, "1 0 1 4", status=1))

    def test_tables_and_comparisons_are_told_as_written(self):
        given = (
            "let d = [[0, 2, 3], [2, 0, 6], [3, 6, 0]]\nparam w = [2, 3, 5]\nlet row = [1, 0, 2]\n"
            "let ok = [[true, false], [false, true]]\n"
            "def far(t, i, j) = t[i][j]\nvar tour[3] in 0..2\nvar k in 0..3\nrequire "
        )
        for rule, detail in {
            "d[tour[0]][tour[1]] == 6": "d[tour[0]][tour[1]] is 2, not 6",
            "far(d, tour[0], 2) == 6": "d[tour[0]][2] is 3, not 6",
            "d[1][row[tour[2]]] == 0": "d[1][row[tour[2]]] is 6, not 0",
            "tour[tour[1]] == 0": "tour[tour[1]] is 1, not 0",
            "[[1, 2], [3, 4]][k - 2][tour[0]] == 4": "[[1, 2], [3, 4]][k - 2][tour[0]] is 3, not 4",
            "ok[tour[0]][tour[1]]": "(ok[tour[0]][tour[1]]) is false",
            "w[k] == 5": "k is 3, which is more than 2",
            "w[tour[1]] < w[1]": "w[tour[1]] is 3, which is not less than 3",
            "w[tour[0]] > w[0]": "w[tour[0]] is 2, which is not more than 2",
            "w[tour[1]] <= w[0]": "w[tour[1]] is 3, which is more than 2",
            "not w[0] < w[tour[1]]": "w[tour[1]] is 3, which is more than 2",
            "w[tour[1]] < w[tour[0]]": "w[tour[1]] is 3, which is not less than w[tour[0]] (2)",
            "not w[tour[0]] < w[tour[1]]": "w[tour[0]] is 2, which is less than w[tour[1]] (3)",
        }.items():
            with self.subTest(rule):
                report = self.check(given + rule, "tour = [0, 1, 2] k = 3", status=1)
                self.assertEqual(report.split("\n")[1], "  " + detail)

    def test_numbers_of_any_size(self):
        puzzle = "var x in [10 ** 30, 10 ** 30 + 1]\nrequire x % 2 == 1"
        self.check(puzzle, json.dumps({"vars": {"x": 10**30 + 1}}))
        self.check(puzzle, json.dumps({"vars": {"x": 10**30}}), status=1)

    def test_users_text_stays_text(self):
        puzzle = 'var x in 0..1\nrequire "\x1b[2Jboom": x == 1'
        self.assertNotIn("\x1b", self.check(puzzle, "x = 0", status=1))


class OpenCells(CheckCase):
    def test_candidates_agree_with_a_brute_force(self):
        chance = random.Random(5)
        for turn in range(32):
            filled = {
                i: chance.randint(1, 4) for i in chance.sample(range(16), chance.randint(0, 5))
            }
            solutions = latin_solutions(filled)
            line = self.judged(LATIN, latin_picture(filled, "?"), "--engine", ENGINES[turn % 4])
            with self.subTest(filled):
                self.assertEqual(
                    line["verdict"], "can_be_finished" if solutions else "cannot_be_finished"
                )
                expected = [
                    {"name": latin_cell(i), "values": sorted({square[i] for square in solutions})}
                    for i in range(16)
                    if solutions and i not in filled
                ]
                self.assertEqual(line["open"], expected)

    def test_panditah(self):
        text = self.check(PANDITAH, "?/???/?????/???????/4???")
        self.assert_has(text, "A can be 0, 7\n", "R can be 2, 9\n", "can be finished\n")
        self.assertIn("remainder 1", self.check(PANDITAH, "8/???/?????/???????/????", status=1))

    def test_a_large_map_with_one_cell_coloured(self):
        puzzle = "board box(32, 32)\nvalues 1..4\nfor a, b in adjacent { require a != b }"
        lists = [cell["values"] for cell in self.judged(puzzle, "cell(0, 0) = 1, cell(1, 0) = ?")["open"]]
        self.assertEqual(lists, [[2, 3, 4] if i in (1, 32) else [1, 2, 3, 4] for i in range(1, 1024)])

    def test_every_engine_counts_the_ways_and_names_the_pieces(self):
        strip = 'board box(4, 1)\noptional board\npiece A "#"\npiece B "##"'
        for engine in ENGINES:
            self.assertEqual(
                self.check(strip, "?B??", "--engine", engine),
                "cell(0, 0) can be covered by A, B, nothing\n"
                "cell(2, 0) can be covered by A, B, nothing\n"
                "cell(3, 0) can be covered by A, nothing\n"
                "can be finished, in 4 ways\n",
            )

    def test_long_lists_of_values(self):
        puzzle = "var x, y in 1..3000\nrequire x % 3 != 1 and x <= 2000 and x != y"
        x, y = self.judged(puzzle, "x = ?")["open"]
        self.assertEqual(x["values"], [n for n in range(1, 2001) if n % 3 != 1])
        self.assertEqual(y["values"], list(range(1, 3001)))

    def test_pieces(self):
        line = self.judged('board box(3, 2)\npiece I "###"\npiece J "###"', "I??/???")
        self.assertEqual([cell["pieces"] for cell in line["open"]], [["I"]] * 2 + [["J"]] * 3)
        self.assertEqual(self.judged(DOMINOES, "aa??/b???/bcc?/????")["verdict"], "can_be_finished")
        self.assertEqual(
            self.judged(DOMINOES, "?aa?/b???/b???/????")["verdict"], "cannot_be_finished"
        )

    def test_leaving_things_out(self):
        self.assertEqual(self.judged(WORD_SUM, "S = 9")["verdict"], "incomplete")
        self.assert_has(self.check(WORD_SUM, "S = 9, E = ?"), "Y can be 2", "in 1 way")
        self.assertIn(
            "total can be 15", self.check(CASES / "digits" / "magic-square-3.pzl", "492/357/816")
        )

    def test_time_limit(self):
        pigeons = "var p[30] in 1..29\nfor a, b in pairs(p) { require (a - b) ** 2 > 0 or a * b == 1000 - a }"
        self.check(pigeons, "p = ?", "--time-limit", "0.2", status=3)


class Pieces(CheckCase):
    TRAY = 'board box(4, 2)\npiece L "###/#.." copies 2 onesided\n'

    def test_the_makers_pyramid(self):
        picture = PYRAMID.read_text().split('"""')[1]
        self.assertEqual(self.check(PYRAMID, picture), "correct\n")
        self.assertEqual(
            self.kinds(PYRAMID, picture.replace("A A A A B", "A A A B A")), ["shape"] * 2
        )

    def test_one_letter_for_several_copies(self):
        self.assertEqual(self.check(self.TRAY, "LLLL/LLLL"), "correct\n")
        self.assertEqual(self.check(DOMINOES, "DDDD/DDDD/DDDD/DDDD"), "correct\n")

    def test_turning(self):
        self.assertEqual(self.check(self.TRAY, "aaab/abbb"), "correct\n")
        self.assertIn("turned over", self.check(self.TRAY, "abbb/aaab", status=1))
        self.assertEqual(self.kinds(self.TRAY, "abbb/aaab"), ["turning"] * 2)

    def test_shape_copies_cover_and_name(self):
        tray = 'board box(4, 2)\npiece O "##/##"\npiece I "####"\npiece D "##" copies 0..2'
        self.assertEqual(self.kinds(tray, "IIII/IIII"), ["copies"] * 2)
        self.assertEqual(self.kinds(tray, "OOII/OOII"), ["shape"])
        self.assertEqual(self.kinds(tray, "IIII/DD.."), ["copies", "cover", "cover"])
        self.assertEqual(self.kinds(tray, "IIII/XXXX"), ["copies", "piece"])

    def test_an_area_that_cannot_be_cut_up(self):
        tray = 'board box(3, 2)\noptional board\npiece D "##" copies any'
        self.assertIn("cannot be cut", self.check(tray, "DDD/.D.", status=1))

    def test_the_cut_must_obey_the_rules(self):
        self.assertEqual(
            self.check(TATAMI, "/".join(["MMMM"] * 4), "-D", "width=4", "-D", "height=4"),
            "correct\n",
        )
        text = self.check(TATAMI, "aabb/ccdd", "-D", "width=4", "-D", "height=2", status=1)
        self.assertIn("no four corners", text)
        apart = 'board box(2, 2)\npiece D "##" copies 2\nrequire "apart": [not together(a, b) for a, b in adjacent]'
        self.assert_has(self.check(apart, "DD/DD", status=1), "No way to cut", '"apart"')

    def test_marks_on_pieces(self):
        tray = 'board box(4, 1)\nvalues 0..3\npiece A "01"\npiece B "23"'
        self.assertEqual(self.check(tray, "1023\n\nAABB"), "correct\n")
        self.assertEqual(self.kinds(tray, "1023\n\nBBAA"), ["put"] * 2)

    def test_what_a_placement_puts(self):
        tray = 'board box(2, 1)\nvalues 1..3\npiece D "12"'

        def answer(puts, values=()):
            placement = {"piece": "D", "cells": [0, 1], "puts": puts}
            return json.dumps({"values": values, "placements": [placement]})

        self.assertEqual(self.check(tray, answer([2, 1])), "correct\n")
        self.assertEqual(self.kinds(tray, answer([3, 3])), ["put"])
        self.assertIn("two values", self.check(tray, answer([2, 1], [1, 2]), status=2))
        self.assertIn("one entry for each", self.check(tray, answer([2]), status=2))

    def test_placements_as_trace_names_them(self):
        answer = "L on (0, 0) (1, 0) (2, 0) (0, 1)\nL on (3,0) (1,1) (2,1) (3,1)\n"
        self.assertEqual(self.check(self.TRAY, answer), "correct\n")

    def test_overlapping_placements(self):
        placements = [{"piece": "domino", "cells": cells} for cells in ([0, 1], [1, 2], [2, 3])]
        answer = json.dumps({"placements": placements})
        self.assertIn("cover", self.kinds(DOMINOES, answer, "-D", "height=1"))

    def test_an_edited_drawing_of_hexagons(self):
        drawing = self.output("solve", HEXES, "--limit", 1).split("\n")
        body = "\n".join(drawing[1:-2]).translate(str.maketrans("12", "21"))
        self.assertEqual(self.kinds(HEXES, body), ["shape"] * 2)


class Objectives(CheckCase):
    SACK = "var x[5] in 0..1\nrequire 3 * x[0] + 4 * x[1] + 2 * x[2] + 5 * x[3] + x[4] <= 7\n"
    WORTH = "maximise 4 * x[0] + 5 * x[1] + 3 * x[2] + 6 * x[3] + x[4]"

    def test_whole_and_partial_answers_by_brute_force(self):
        def total(amounts, taken):
            return sum(itertools.compress(amounts, taken))

        sacks = [x for x in itertools.product((0, 1), repeat=5) if total([3, 4, 2, 5, 1], x) <= 7]
        worths = {x: total([4, 5, 3, 6, 1], x) for x in sacks}
        chance = random.Random(2)
        verdicts = set()
        for turn in range(48):
            given = chance.choices([0, 1, "?"], [3, 2, turn % 3], k=5)
            ways = [x for x in sacks if all(g in (v, "?") for g, v in zip(given, x))]
            best_ways = [x for x in ways if worths[x] == 9]
            answer = f"x = [{', '.join(map(str, given))}]"
            line = self.judged(self.SACK + self.WORTH, answer, "--engine", ENGINES[turn % 4])
            verdicts.add(line["verdict"])
            with self.subTest(answer):
                self.assertEqual(line["verdict"] in ("wrong", "cannot_be_finished"), not ways)
                self.assertEqual(line["verdict"] in ("correct", "can_be_finished"), bool(best_ways))
                if ways and not best_ways:
                    reach = max(worths[x] for x in ways)
                    self.assertEqual((line["value"], line["best"]), (str(reach), "9"))
                self.assertEqual(
                    [entry["values"] for entry in line["open"]],
                    [sorted({x[i] for x in best_ways}) for i in range(5) if best_ways and given[i] == "?"],
                )
        self.assertEqual(max(worths.values()), 9)
        self.assertEqual(len(verdicts), 5)

    def test_in_words(self):
        puzzle = self.SACK + self.WORTH
        for answer, text in [
            ("x = [1, 0, 0, 0, 0]", "not the best: its value is 4, and the best is 9\n"),
            ("x = [1, 0, ?, ?, ?]", "not the best: at best it can reach 8, and the best is 9\n"),
            (self.output("solve", self.SACK, "--all"), "3 correct, 13 not the best, 0 wrong\n"),
            ("no solution", "has a solution"),
        ]:
            self.assertIn(text, self.check(puzzle, answer, status=1))


class Helpers(CheckCase):
    def test_the_loads_that_cannot_be_weighed(self):
        for turn, weights in enumerate(list(itertools.combinations(range(1, 10), 3))[::4]):
            line = self.judged(WEIGHTS, f"weight = {list(weights)}", "--engine", ENGINES[turn % 4])
            blamed = {int(fault["bindings"].split()[-1]) for fault in line["faults"]}
            with self.subTest(weights):
                self.assertEqual(line["verdict"], "wrong" if loads_missed(weights) else "correct")
                self.assertEqual(bool(blamed), bool(loads_missed(weights)))
                self.assertLessEqual(blamed, loads_missed(weights))
                self.assertNotIn("pan", str([fault["where"] for fault in line["faults"]]))

    def test_they_are_not_open_and_make_no_further_ways(self):
        thirds = [c for c in range(3, 10) if not loads_missed((1, 2, c))]
        self.assertEqual(thirds, [3, 4, 5, 6, 7])
        for engine in ("auto", "backtrack", "sat"):
            self.assertEqual(
                self.check(WEIGHTS, "weight = [1, 2, ?]", "--engine", engine),
                "weight[2] can be 3..7\ncan be finished, in 5 ways\n",
            )

    def test_pieces(self):
        self.assertEqual(self.check(HOLES, "100/100"), "correct\n")
        faults = self.judged(HOLES, "101/000")["faults"]
        self.assertEqual({fault["label"] for fault in faults}, {"bare"})

    def test_the_best_filling_counts(self):
        puzzle = "var a in 1..3\nhelper var h in 0..9\nrequire h >= a\nminimise h"
        self.assertEqual(self.check(puzzle, "a = 1"), "correct\n")
        self.assertIn("its value is 3, and the best is 1", self.check(puzzle, "a = 3", status=1))

    def test_an_answer_may_not_name_them(self):
        hidden = 'board "AB"\nhelper values 1..2\nvar v in 1..2\n'
        for puzzle, answer in [
            (WEIGHTS, "weight = [1, 2, 3]\npan[0][0] = 1"),
            (WEIGHTS, "pan = ?"),
            (WEIGHTS, '{"vars": {"pan": null}}'),
            (HOLES, "100/100\nD on (1, 0) (2, 0)"),
            (HOLES, ".DD/.DD"),
            (HOLES, '{"placements": [{"piece": "D", "cells": [1, 2]}]}'),
            (hidden, "A = 1"),
            (hidden, "12"),
            (hidden, '{"values": [1, 2]}'),
            (hidden + 'piece D "##"', "12"),
        ]:
            with self.subTest(answer):
                self.assertIn("leaves helpers out", self.check(puzzle, answer, status=2))


class WhatSolvePrints(CheckCase):
    STYLES = ([], ["--ascii"], ["--color", "always"], ["--json"])

    def round_trip(self, path, *flags, style=()):
        solved = pzl("solve", path, "--limit", 3, "--threads", 1, *flags, *style)
        self.assertIn(solved.returncode, (0, 1), solved.stderr)
        last = self.check(path, solved.stdout, *flags).splitlines()[-1]
        self.assertRegex(last, r"^(\d answers, all )?correct$")

    def test_every_case(self):
        slow_or_bad = ("bad", "best", "choice", "hard", "large")
        paths = [p for p in sorted(CASES.glob("*/*.pzl")) if p.parent.name not in slow_or_bad]
        self.assertGreater(len(paths), 50)
        for number, path in enumerate(paths):
            for style in (self.STYLES[number % 3], self.STYLES[3]):
                with self.subTest(path=path.name, style=style):
                    self.round_trip(path, style=style)

    def test_best_values_helpers_and_shown_lines(self):
        shows = """show "a = b": 1 / 2; show sum(x) * 11; show [v for v in x if v > 1]
            show "2 solutions"; show ""; show x[0] > 1; show "best": 1 // (x[0] - 1)"""
        (self.folder / "givens.txt").write_text("../..\n")
        batch = ["--givens", self.folder / "givens.txt"]
        board = "board box(2, 2); values 1..2; let x = rows[0]; "
        for body in [
            "var x[2] in 1..2; helper var h in 0..1",
            board,
            board + "minimise sum(x)",
            board + 'var v in 0..1; helper piece D "##" copies 2; maximise v',
            'board box(2, 2); helper values 1..2; piece D "##" copies 2; var x[2] in 1..2',
        ]:
            puzzle = self.file(f"{body}\n{shows}")
            for style in [[], ["--all"], ["--all", "--json"], batch, batch + ["--all"]]:
                if "board" in body or "--givens" not in style:
                    with self.subTest(body=body, style=style):
                        listing = self.output("solve", puzzle, *style)
                        count = self.output("count", puzzle).strip()
                        self.assertEqual(
                            self.check(puzzle, listing),
                            f"{count} answers, all correct\n" if "--all" in style else "correct\n",
                        )

    def test_a_row_is_not_taken_for_a_shown_value(self):
        puzzle = "board box(2, 2); values 1..2; require sum(rows[1]) == 3; show sum(board) * 2"
        for answer in ("12\n12", "1 2\n1 2\n12\n\nbest so far: 7"):
            self.assertEqual(self.check(puzzle, answer), "correct\n")

    def test_the_legend_of_flavours_in_ascii(self):
        self.round_trip(CASES / "pieces" / "octagons-and-squares.pzl", style=["--ascii"])

    def test_a_shard_and_one_run_of_a_sweep(self):
        self.round_trip(QUEENS, style=["--shard", "1/2"])
        swept = self.output("solve", QUEENS, "--for", "n=[6]", "--all")
        self.assertEqual(self.check(QUEENS, swept, "-D", "n=6"), "4 answers, all correct\n")

    def test_imported_files(self):
        for row in (FORMATS / "counts.tsv").read_text().splitlines()[1:]:
            name, flags = row.split("\t")[:2]
            if name != "list.txt":
                for style in self.STYLES:
                    with self.subTest(name=name, style=style):
                        self.round_trip(FORMATS / name, *flags.split(), style=style)

    def test_a_list_of_sudoku(self):
        path, flags = FORMATS / "list.txt", ("--format", "sudoku")
        lines = pzl("solve", path, *flags).stdout.splitlines()
        self.assertEqual(self.check(path, "\n".join(lines), *flags), "3 answers, all correct\n")
        for style in ("--all", "--json"):
            self.check(path, pzl("solve", path, *flags, style).stdout, *flags)
        self.assertIn(
            "Answer 3", self.check(path, "\n".join(lines[:2] + lines[:1]), *flags, status=1)
        )
        self.assertIn("--problem", self.check(path, lines[0], *flags, status=2))

    def test_the_lines_of_a_batch(self):
        puzzle = self.file(
            'board box(2, 2)\nvalues 1..2\nvar v in 0..1\npiece D "##" copies 1..2\noptional board'
        )
        (self.folder / "givens.txt").write_text("12/2.\n")
        listing = self.output("solve", puzzle, "--givens", self.folder / "givens.txt", "--all")
        self.assertEqual(self.check(puzzle, listing), "24 answers, all correct\n")

    def test_all_solutions_with_one_spoilt(self):
        listing = self.output("solve", QUEENS, "--all")
        self.assertEqual(self.check(QUEENS, listing), "92 answers, all correct\n")
        spoilt = listing.replace("q = [0, 4, 7, 5, 2, 6, 1, 3]", "q = [0, 4, 7, 5, 2, 6, 3, 1]")
        self.assertIn("92 answers: 91 correct, 1 wrong", self.check(QUEENS, spoilt, status=1))

    def test_awkward_titles_and_values(self):
        values = '["a b", "?", "x = 1", "", ".", "*y*", "1 solution"]'
        for body in (f"var v, w[2] in {values}", f"board box(2, 1)\nvalues {values}"):
            for title in ("v = 2", "1 2", "no solution"):
                puzzle = self.file(f'puzzle "{title}"\n{body}')
                for style in ([], ["--json"]):
                    with self.subTest(body=body, title=title, style=style):
                        listing = self.output("solve", puzzle, "--all", *style)
                        self.assertRegex(
                            self.check(puzzle, listing), r"^(343|49) answers, all correct"
                        )

    def test_a_false_claim_of_no_solution(self):
        self.assertIn("has a solution", self.check(QUEENS, "no solution\n", status=1))

    def test_options_that_overlap(self):
        self.assertIn(
            "wrong", self.check(FORMATS / "equal-options.dlx", "option 1\noption 4", status=1)
        )


class Unreadable(CheckCase):
    def test_errors_name_the_place(self):
        for puzzle, answer, message in [
            (SUDOKU, "", "no answer"),
            (SUDOKU, "536142\n21456\n641325\n", ":2:1: error: this row"),
            (SUDOKU, SIX_BY_SIX[:-7], "does not reach cell(0, 5)"),
            (SUDOKU, SIX_BY_SIX + "/111111", "off the board"),
            (SUDOKU, "\n\n".join(["\n".join(map(" ".join, SIX_BY_SIX.split("/")))] * 2), "error"),
            (WORD_SUM, "S = 9\nX = 1", ":2:1: error: the puzzle has no cell or var `X`"),
            (WORD_SUM, "S = 9\nS = 8", "two values"),
            (WORD_SUM, "9567", "expected `name = value`"),
            (QUEENS, "q = [1, 2]", "takes 8 values, not 2"),
            (QUEENS, '{"vars": {"q": [1, 2', "not a JSON object"),
            (DOMINOES, '{"placements": [{"piece": "domino", "cells": [99]}]}', "no cell number"),
        ]:
            with self.subTest(answer):
                self.assertIn(message, self.check(puzzle, answer, status=2))
