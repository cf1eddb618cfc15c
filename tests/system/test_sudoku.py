"""Sudoku files: lists, grids, and lines that are neither."""

import gzip
import itertools
import random
import re

from commands import CommandTest

SOLVED = "".join(str((3 * y + y // 3 + x) % 9 + 1) for y in range(9) for x in range(9))
# The first row and column are blank, and so is the diagonal. The rest forces them.
PUZZLE = "".join("." if i < 9 or i % 9 == 0 or i % 10 == 0 else SOLVED[i] for i in range(81))
IMPOSSIBLE = "11" + "." * 79
OPEN = "." * 81
ROWS = [PUZZLE[i : i + 9] for i in range(0, 81, 9)]


def grid(rows=ROWS, between_cells="", between_boxes="", between_bands=None):
    lines = []
    for y, row in enumerate(rows):
        if y in (3, 6) and between_bands is not None:
            lines.append(between_bands)
        lines.append(between_boxes.join(between_cells.join(row[x : x + 3]) for x in (0, 3, 6)))
    return "\n".join(lines) + "\n"


class Sudoku(CommandTest):
    def solve(self, text, *flags, code=0):
        return self.run_pzl("solve", self.write("a.sdm", text), *flags, code=code)

    def test_many_puzzles_come_out_in_order(self):
        rng = random.Random(1)
        swaps = [str.maketrans("123456789", "".join(rng.sample("123456789", 9))) for _ in range(3000)]
        text = "".join(PUZZLE.translate(swap) + "\n" for swap in swaps)
        for threads in (1, 3):
            lines = self.solve(text, "--threads", threads).stdout.splitlines()
            self.assertTrue(lines == [SOLVED.translate(swap) for swap in swaps])

    def test_none_one_and_several(self):
        name = self.write("a.sdm", f"{IMPOSSIBLE}\n{PUZZLE}\n{'0' * 81}\n")
        self.assertEqual(self.lines("count", name, "--limit", 2), ["0", "1", "at least 2"])
        self.assertEqual(self.lines("solve", name, code=1)[:2], ["no solution", SOLVED])
        self.assertEqual(self.lines("count", name, "--problem", 2), ["1"])
        self.refused(["count", name, "--problem", "4"], "3 problems")

    def test_a_stopped_list_ends_at_the_line_that_was_stopped(self):
        name = self.write("a.sdm", f"{PUZZLE}\n{'0' * 81}\n" + f"{PUZZLE}\n" * 50)
        result = self.run_pzl("count", name, "--time-limit", 1, "--threads", 2, code=3)
        self.assertRegex(result.stdout, r"^1\nat least \d+\n$")

    def test_forms_of_a_line(self):
        lines = [PUZZLE.replace(".", blank) for blank in "0_*-Xx"]
        lines += [PUZZLE + rest for rest in [f",{SOLVED}", ":2", "\t9", " é", ";x", "# note"]]
        lines += [f'"{PUZZLE}","a"', f"  {PUZZLE}", f"17,{PUZZLE},{SOLVED}", " ".join(ROWS)]
        lines += [",".join(PUZZLE), ",".join(PUZZLE).replace(".", "")]
        result = self.solve("id,puzzle\n# note\n\n,,\n" + "\n".join(lines))
        self.assertEqual((result.stdout.split(), result.stderr), ([SOLVED] * len(lines), ""))

    def test_forms_of_a_grid(self):
        border = "+-------+-------+-------+"
        dashes = [row.replace(".", "-") for row in ROWS]
        solved = [SOLVED[i : i + 9] for i in range(0, 81, 9)]
        for text in [
            grid(),
            grid(ROWS, "", "|", "-----------"),
            grid(ROWS, "", "!", "---!---!---"),
            grid(solved, "", "|", "---|---|---"),
            grid(dashes, "", "|", "---+---+---"),
            grid(ROWS, " ", "  ", ""),
            grid(ROWS, " ", " │ ", "──────┼───────┼──────"),
            f"{border}\n{grid(ROWS, ' ', ' | ', border)}{border}\n",
            grid().replace("\n", "\n\n"),
            grid().replace(".", "X"),
            f"```\n{grid()}```\n",
            re.sub(r"\d", r"\g<0>.0", grid(ROWS, ",", ",").replace(".", "")),
            "Title,,,,,,,,\n,,,,,,,,\n" + grid(ROWS, ",", ","),
            "Title,,,,,,,,\n,,,,,,,,\n0,1,2,3,4,5,6,7,8\n" + grid(ROWS, ",", ","),
            grid(ROWS, ",", ",").replace(".", ""),
            grid(ROWS, "\t", "\t").replace(".", ""),
            "Grid 01\n" + grid().replace(".", "0"),
            f"#A someone\n[Puzzle]\n{grid()}[State]\n{grid(solved)}",
        ]:
            with self.subTest(text):
                self.assertEqual(self.solve(f"{text}\n{text}").stdout.split(), [SOLVED] * 2)
                self.assertEqual(self.solve(text).stdout.splitlines()[-1], "1 solution")

    def test_a_bad_line_is_reported_and_the_rest_go_on(self):
        for bad, place in [
            (PUZZLE[:-1], "1"),
            (PUZZLE + "1", "1"),
            (f"{PUZZLE[:-1]} 5", "1"),
            (f"{PUZZLE[:-1]},{SOLVED}", "1"),
            (PUZZLE[:40] + "x" + PUZZLE[41:], "41"),
            ("5.42E+80", "1"),
            ("12345678", "1"),
        ]:
            with self.subTest(bad):
                result = self.solve(f"{bad}\n{PUZZLE}\n{bad}\n{PUZZLE}\n", code=2)
                self.assertEqual(result.stdout.split(), ["error", SOLVED] * 2)
                for line in (1, 3):
                    self.assertIn(f"a.sdm:{line}:{place}: error", result.stderr)
        self.assertIn("a.sdm:2:1: error", self.solve(f"{PUZZLE}\nsome words\n", code=2).stderr)

    def test_rows_of_two_grids_are_never_joined(self):
        for rows in range(1, 9):
            with self.subTest(rows):
                result = self.solve(f"{grid(ROWS[:rows])}\n{grid()}", code=2)
                self.assertEqual(result.stdout.split(), ["error", SOLVED])
                self.assertIn(f"a.sdm:1:1: error: the grid that starts here has {rows} ", result.stderr)
        result = self.solve(grid().replace(ROWS[4], ROWS[4][1:]) + "\n" + grid(), code=2)
        self.assertEqual(result.stdout.split(), ["error", SOLVED])
        self.assertIn("a.sdm:5:1: error", result.stderr)

    def test_a_file_with_no_puzzle(self):
        for text in ["", "puzzle,rating\n"]:
            self.refused(["count", self.write("a.sdk", text)], "holds no sudoku")


class Tables(CommandTest):
    """OPEN and IMPOSSIBLE have other counts than a solution has, so a wrong column shows."""

    ANSWERS = ["at least 2", "0"]

    def count(self, text, name="a.csv", code=0):
        result = self.run_pzl("count", self.write(name, text), "--limit", 2, code=code)
        return result.stdout.splitlines(), result.stderr

    def test_columns_in_any_order_with_any_separator_and_any_header(self):
        for order in itertools.permutations(range(3)):
            for separator, header in itertools.product(
                [",", ";", "\t", " ", "|", '","'],
                [["id", "Puzzle", "Solution"], ["nr", "Rätsel", "Lösung"], ["n", "masked", "grid"], []],
            ):
                table = [header] * bool(header) + [["1", OPEN, SOLVED], ["2", IMPOSSIBLE, SOLVED]]
                quote = '"' * ('"' in separator)
                text = "".join(f"{quote}{separator.join(r[i] for i in order)}{quote}\n" for r in table)
                with self.subTest(text):
                    self.assertEqual(self.count(text), (self.ANSWERS, ""))

    def test_other_columns_and_lines_that_are_passed_over(self):
        for head, before in [
            ("progress,puzzle", PUZZLE),
            ("answer,x", "0" * 81),
            ("name,solution,puzzle", f'"Ann, no. #3",{SOLVED}'),
            ("name,state,puzzle", f'"a ""b"", c",{PUZZLE}'),
            ("source,quizzes", "https://example.org/sudoku/archive/2020/01/01/hard"),
            ("My sudokus\n\nsolution,puzzle", SOLVED),
            ("2", SOLVED),
            ("solution,puzzle", "#N/A"),
        ]:
            with self.subTest(head):
                text = f"{head}\n{before},{OPEN}\n{before},{IMPOSSIBLE}\n"
                self.assertEqual(self.count(text), (self.ANSWERS, ""))

    def test_two_tables_joined(self):
        text = f"puzzle,state\n{OPEN},{PUZZLE}\nstate,puzzle\n{PUZZLE},{IMPOSSIBLE}\n"
        self.assertEqual(self.count(text), (self.ANSWERS, ""))

    def test_another_column_never_stands_in_for_a_bad_puzzle(self):
        for head, other in [("solution,puzzle", SOLVED), ("state,puzzle", PUZZLE)]:
            for bad in ["", OPEN[1:], OPEN.replace(".", "?")]:
                with self.subTest(head=head, bad=bad):
                    text = f"{head}\n" + f"{other},{bad}\n{other},{OPEN}\n" * 2
                    self.assertEqual(self.count(text, code=2)[0], ["error", "at least 2"] * 2)
        for text in [
            f"id,puzzle\na,\nb,{OPEN}\n",
            f"solution,puzzle\n{SOLVED}\n{SOLVED},{OPEN}\n",
            f"{SOLVED},{' '.join(ROWS)}\n{SOLVED},{OPEN}\n",
        ]:
            self.assertEqual(self.count(text, code=2)[0], ["error", "at least 2"])
        self.assertEqual(self.count(f"{SOLVED},{OPEN}\n{SOLVED},\n", code=2)[0], ["at least 2", "error"])

    def test_doubts_are_told(self):
        self.refused(["count", self.write("a.csv", f"a,b\n{OPEN},{PUZZLE}\n")], "a.csv:2", "two columns")
        for text, answers, words in [
            (f"{OPEN},{PUZZLE}\n", ["at least 2"], "another is read"),
            (f"puzzle,solution\n{SOLVED},{OPEN}\n", ["1"], "another is read"),
            (f"{PUZZLE}\n{SOLVED}\n", ["1", "1"], "solution of the puzzle before"),
            (f"3\n{OPEN}\n{IMPOSSIBLE}\n", self.ANSWERS, "number of puzzles"),
        ]:
            lines, messages = self.count(text)
            self.assertEqual(lines, answers)
            self.assertIn(words, messages)

    def test_numbered_columns_and_rows(self):
        def table(head, puzzles, width, labelled=False):
            cells = "".join(puzzles).replace(".", "0")
            rows = [list(cells[i : i + width]) for i in range(0, len(cells), width)]
            rows = [[i] * labelled + row for i, row in enumerate(rows)]
            return "".join(",".join(map(str, row)) + "\n" for row in [[""] * labelled + head] + rows)

        for width, labelled in itertools.product([9, 81], [False, True]):
            for head in [range(width), range(1, width + 1), [f"c{i}" for i in range(width)]]:
                with self.subTest(width=width, labelled=labelled, head=head):
                    text = table(list(head), [OPEN, IMPOSSIBLE], width, labelled)
                    self.assertEqual(self.count(text), (self.ANSWERS, ""))
        self.assertEqual(self.count((table(list(range(9)), [PUZZLE], 9) + "\n") * 2), (["1", "1"], ""))

    def test_a_first_row_that_counts_up_is_no_header(self):
        text = grid([SOLVED[:9]] + ROWS[1:], ",", ",")
        self.assertEqual(text[:17], "1,2,3,4,5,6,7,8,9")
        for gap in ["", "\n", ",,,,,,,,\n"]:
            self.assertEqual(self.count(text + gap + text), (["1", "1"], ""))
        self.refused(["count", self.write("a.csv", text + text[:36])], "a.csv:1", "number the columns")

    def test_remarks_of_qqwing(self):
        remarks = "1. Round: 1 - Mark given (Row: 1 - Column: 3 - Value: 4)\n\n"
        remarks += "There are 2 solutions to the puzzle.\nNumber of Givens: 25\nDifficulty: Easy\n"
        text = f"{OPEN}\n{remarks}{IMPOSSIBLE}\n{remarks}2 puzzles solved in 0.1 seconds.\n"
        self.assertEqual(self.count(text), (self.ANSWERS, ""))

    def test_x_is_no_blank_among_dots(self):
        lines, messages = self.count(grid().replace(ROWS[4], ROWS[4][:8] + "x"), code=2)
        self.assertEqual(lines, ["error"])
        self.assertIn("a.csv:5:9: error", messages)

    def test_the_content_tells_sudokus_from_a_pzl_file(self):
        program = f'puzzle "A"\nboard box(9, 9)\nvalues 1..9\ngivens """\n{grid()}"""\n'
        for name in ["a.txt", "a.CSV", "a", "a.txt.gz"]:
            with self.subTest(name):
                text = f"puzzle 1\n{grid()}".encode()
                self.assertEqual(self.count(gzip.compress(text) if "gz" in name else text, name)[0], ["1"])
                self.assertEqual(self.count(program, name)[0], ["at least 2"])
                self.refused(["count", self.write(name, program + "requir 1")], "requir")
