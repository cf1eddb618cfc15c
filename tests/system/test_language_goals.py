"""Objectives, helpers, `show` and givens that name pieces: how they are read and printed."""

import itertools
import subprocess
from xml.etree import ElementTree

from harness import json_lines
from language import LanguageTest, diagnostics

DOMINOES = 'board box(3, 2); optional board; piece D "##" copies any; piece L "##/#." copies any\n'
SACK = """var take[4] in [false, true]
let weight = [3, 4, 5, 6]
require sum(w * t for w, t in zip(weight, take)) <= 10
"""


class GoalTest(LanguageTest):
    def model(self, text, kind, *flags):
        done = self.run_on("model", text, "--json", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [record for record in json_lines(done.stdout) if record["type"] == kind]

    def load_warnings(self, text):
        done = self.run_on("export", text, "--to", "pzl")
        self.assertEqual((done.returncode, done.stdout), (0, text), done.stderr)
        return [message for _, _, message in diagnostics(done.stderr, "warning")]

    def assert_refused(self, verb, text, flags, *words):
        done = self.run_on(verb, text, *flags)
        self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)

    def picture_texts(self, text):
        done = self.run_on("solve", text, "-o", "main.svg")
        self.assertEqual(done.returncode, 0, done.stderr)
        picture = ElementTree.parse(self.folder / "main.svg")
        return [node.text for node in picture.iter("{http://www.w3.org/2000/svg}text")][1:]


class NewWords(GoalTest):
    def test_they_are_still_names(self):
        names = "helper, show, best, minimise, maximise, minimize, maximize"
        self.assertEqual(self.count(f"var {names} in 0..1\nrequire sum([{names}]) == 1"), 7)

    def test_a_declared_best_is_a_count(self):
        lines = {
            "param best = 3": ["best", "best with best = 1", "best up to none"],
            "let best = 5": ["best - 2", "best -2", "best // 2 + 1"],
            "def best(a, b) = a + b": ["best(1, 2)", "best (1, 2)"],
            "def best(a) = a + 1": ["best(2)"],
            "let best = [3]": ["best[0]"],
        }
        for declaration, counts in lines.items():
            expects = "".join(f"expect {count}\n" for count in counts)
            done = self.run_on("test", f"{declaration}\nvar x in 1..3\n{expects}")
            self.assertIn(f"{len(counts)} passed, 0 failed", done.stdout, done.stderr)


class Objectives(GoalTest):
    def test_errors(self):
        self.assert_errors(
            'var x in 1..3; var s in ["a", "b"]',
            {
                "minimise x; maximize x": "only one objective",
                "for k in 1..2 { minimise k * x }": "only one objective",
                "minimise [x, x]": "`sum(list)`",
                "maximise s": "expected a number, found a string",
                "minimise": "expected an expression",
                "expect best": "needs the best value",
                "expect best x": "must be constant",
                "expect best 3 / 2": "whole number",
                "expect best 3 up to symmetry": "not with `best`",
                "let best = 1; expect best 3": "`best` is a name in this file",
                "solve minimize x mod 2;": "write `minimise x % 2`",
                "solve :: int_search([x], input_order, indomain_min) maximize x;": (
                    "write `maximise x`"
                ),
                "solve satisfy;": "remove this line",
                "output [show(x)];": 'show "label": value',
            },
        )

    def test_the_best_value_may_be_written_in_any_way(self):
        values = ["-5", "(1 - 6)", "-2 * 2 - 1", "low", "n - 8", "-7 with n = 1"]
        expects = "".join(f"expect best {value}\n" for value in values)
        text = f"param n = 3; let low = -5; var x in n..9; minimise x - 8\n{expects}"
        done = self.run_on("test", text + "expect best 5")
        self.assertIn("6 passed, 1 failed", done.stdout, done.stderr)

    def test_a_solution_gives_it_a_whole_value(self):
        cases = {"minimise 12 / x": [6], "maximize 12 / x": [1], "maximise x / 4": [8]}
        for aim, best in cases.items():
            solutions = self.solutions(f"var x in 0..9; {aim}")
            self.assertEqual([found["vars"]["x"] for found in solutions], best)
        self.assertEqual(self.count("var x in 0..9; minimise [5, 3, 3][x]"), 2)

    def test_only_what_may_be_a_fraction_is_warned_of(self):
        given = DOMINOES + "var x in 1..4; require x < 4\n"
        whole = [
            'used("D")',
            '3 * used("D") - used("L") + x',
            'max(used("D"), used("L")) * x',
            'used("D") if x > 1 else abs(used("L") - 2)',
            "(2 * x + 4) / 2",
        ]
        for aim in whole:
            self.assertEqual(self.load_warnings(f"{given}maximise {aim}"), [], aim)
            self.assertEqual(len(self.model(f"{given}maximise {aim}", "rule")), 1, aim)
        for aim in ["x / 2", 'used("D") / 2', "6 / x", "x + 1 / 2"]:
            self.assertRegex(self.load_warnings(f"{given}minimise {aim}")[0], "may be a fraction")

    def test_a_var_that_only_the_objective_or_a_show_reads_is_mentioned(self):
        text = "var a, b, c in 1..3\nhelper var h in 1..3\nminimise a\nshow b\n"
        first, second = self.load_warnings(text)
        self.assertIn("no rule mentions `c`", first)
        self.assertIn("`h`, so this helper changes nothing", second)

    def test_the_model_tells_of_it(self):
        text = SACK + "maximize sum(take)"
        (objective,) = self.model(text, "objective")
        told = [objective[key] for key in ("aim", "text", "line")]
        self.assertEqual(told, ["maximise", "sum(take)", 4])
        self.assertIn("greatest\n  main.pzl:4: sum(take)", self.run_on("model", text).stdout)
        self.assertEqual(self.model(text, "model", "--engine", "sat")[0]["engine"], "sat")
        self.assertIn("Engine: sat", self.run_on("model", text, "--engine", "sat").stdout)

    def test_a_trace_says_that_it_follows_the_rules_alone(self):
        text = "var x in 1..3; helper var h in 1..3; require x < h; minimise x"
        done = self.run_on("trace", text)
        self.assertRegex(done.stdout, "of the rules alone on backtrack: .* 3 solutions")
        self.assertIn("without the objective", done.stderr)
        self.assertIn("each filling is a solution", done.stderr)
        self.assert_refused("trace", SACK, ["--engine", "sat"], "`sat`")

    def test_gecode_finds_the_best_value_of_the_export(self):
        packs = itertools.product((0, 1), repeat=4)
        packs = [p for p in packs if 3 * p[0] + 4 * p[1] + 5 * p[2] + 6 * p[3] <= 10]
        cases = {
            SACK + "maximise 7 * take[0] + 2 * take[1] + 8 * take[3] - 20": max(
                7 * p[0] + 2 * p[1] + 8 * p[3] - 20 for p in packs
            ),
            "var x in 0..9; minimise 12 / x - 5": 2 - 5,  # 6 is the largest that divides 12.
            DOMINOES + 'maximise used("D")': 3,
            DOMINOES + 'maximise 2 * used("D") + 5 * used("L")': 10,
            DOMINOES + 'require used("D") + used("L") == 2; minimise used("L") - used("D")': -2,
        }
        for text, best in cases.items():
            self.assertEqual(self.run_on("export", text, "-o", "main.mzn").returncode, 0)
            command = ["minizinc", "--solver", "gecode", self.folder / "main.mzn"]
            found = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
            self.assertIn(f"objective = {best};\n----------\n==========", found.stdout)

    def test_exports_refuse_by_name(self):
        text = SACK + "maximise take[0]"
        self.assert_refused("export", text, ["--to", "dlx"], ":4: ", "`maximise take[0]`")
        text = SACK + "minimise 10 ** 12 * take[0]"
        self.assert_refused("export", text, ["--to", "minizinc"], "32 bits")
        text = SACK + "helper var h in [0]"
        for target in ("dlx", "minizinc"):
            self.assert_refused("export", text, ["--to", target], ":4: ", "helper `h`")


class Helpers(GoalTest):
    def test_errors(self):
        self.assert_errors(
            "board box(2, 1)",
            {
                "helper values 0..1": "every unknown is a helper",
                'helper piece D "##"; helper var h in 1..2; var none[0] in [1]': (
                    "every unknown is a helper"
                ),
                'piece A "#"; helper piece B "#"': "all helpers or none",
                'helper pieces "A"; pieces "B"': "all helpers or none",
                'piece A "01"; helper values 0..1': "the piece `A` is no helper",
                "helper tiles 1..2; var x in 1..2; up to rotation": (
                    "on the board that is no helper"
                ),
                "values 0..1; helper require true": "`var`, `values`, `tiles`, `links`, `regions`",
                "values 0..1; helper var h[2] in 1..2; show [1, h[1] + 1]": "this reads `h[1]`",
                "values 0..1; helper var h in 1..2; show [k for k in 1..2 if h == k]": (
                    "this reads `h`"
                ),
                'values 0..1; show owner(board[0]); helper piece D "##"': "the helper pieces",
                "var x in 1..2; show board[0]; helper values 0..1": "cannot read helpers",
            },
        )

    def test_they_are_in_no_output(self):
        pieces = 'piece domino "##"\n'
        unknowns = "var x in [5]; helper var h[2], e[0] in [6]"
        only_x = ("x = 5\n", ["x = 5"], [], {"x": 5}, 0)
        cases = {
            f"board box(2, 1); values [7]; helper {pieces}": ("7 7\n", ["7", "7"], [7, 7], {}, 0),
            "board box(2, 1); helper values [7]; var x in [5]": only_x,
            f"board box(2, 1); helper values [7]; helper {pieces} {unknowns}": only_x,
        }
        for text, (drawn, pictured, *parts) in cases.items():
            with self.subTest(text=text):
                self.assertEqual(self.run_on("solve", text).stdout, drawn + "\n1 solution\n")
                self.assertEqual(self.picture_texts(text), pictured)
                (found,) = self.solutions(text)
                self.assertEqual([found["values"], found["vars"], len(found["placements"])], parts)

    def test_pieces_on_helper_values_are_drawn_as_on_a_plain_board(self):
        plain = 'board box(2, 1); piece D "##"\n'
        helped = plain + 'helper values [777]; givens "777 ."'
        self.assertEqual(self.run_on("solve", helped).stdout, self.run_on("solve", plain).stdout)
        self.assertEqual(self.picture_texts(helped), ["D", "D"])

    def test_the_model_tells_of_them(self):
        text = "board box(2, 1); values 1..2; helper var h in 1..2; require h == board[0]\n"
        text += 'helper piece D "##"'
        groups = [(len(group["names"]), group["helper"]) for group in self.model(text, "unknowns")]
        self.assertEqual(groups, [(2, False), (1, True)])
        self.assertTrue(self.model(text, "piece")[0]["helper"])
        self.assertIn("Helpers: h and the pieces", self.run_on("model", text).stdout)
        text = "board box(2, 1); helper values 1..2; var x in 1..2; require x == board[0]"
        self.assertIn("Helpers: the board's values", self.run_on("model", text).stdout)


class Show(GoalTest):
    GIVEN = """var x in 0..4; var q[3] in 1..9; var s in ["a b", "c"]
    require x == 2 and q == [4, 7, 8] and s != "c"
    """

    def test_each_kind_of_value(self):
        odd = "[v for v in q if v % 2 == 1]"
        cases = {
            "x - 10 ** 20": (str(2 - 10**20), 2 - 10**20),
            "[x / 4, -6 / x, 1 / 3]": ("[1/2, -3, 1/3]", ["1/2", -3, "1/3"]),
            "[1 / (x - 2), q[x + 1]]": ("[undefined, undefined]", [None, None]),
            "s": ("a b", "a b"),
            '[s, "1,2", x > 1, false]': (
                '["a b", "1,2", true, false]', ["a b", "1,2", True, False]
            ),
            '[v if v > 5 else "low" for v in q]': ("[low, 7, 8]", ["low", 7, 8]),
            "[[], [1], [2, [3]]][x]": ("[2, [3]]", [2, [3]]),
            "[[1], [2]][x]": ("undefined", None),
            "[[v for v in q if v % 2 == k] for k in 0..2 if k != x]": (
                "[[4, 8], [7]]", [[4, 8], [7]]
            ),
            f"[v + k for v in {odd} for k in 1..2]": ("[8, 9]", [8, 9]),
            f"[len({odd}), sum({odd}), product({odd}), count({odd}, 4)]": (
                "[1, 7, 7, 0]", [1, 7, 7, 0]
            ),
            f"[min({odd}), max({odd}), max(v for v in q if v > 8)]": (
                "[7, 7, undefined]", [7, 7, None]
            ),
            "[all(v > 4 for v in q if v > 6), any(v < 5 for v in q if v > 6)]": (
                "[true, false]", [True, False]
            ),
        }
        text = self.GIVEN + "".join(f'show "n{i}": {shown}\n' for i, shown in enumerate(cases))
        text += "show x"
        lines = [f"n{i}: {line}" for i, (line, _) in enumerate(cases.values())] + ["2"]
        self.assertEqual(self.run_on("solve", text).stdout.split("\n")[3:-3], lines)
        pairs = [[f"n{i}", value] for i, (_, value) in enumerate(cases.values())] + [["", 2]]
        self.assertEqual(self.solutions(text)[0]["shown"], pairs)

    def test_each_solution_has_its_own_and_the_count_stays(self):
        text = SACK + """for k in [0, 1] { show f"are {k}": [i for i in 0..3 if take[i] == k] }
            show 1 / take[0]"""
        solutions = self.solutions(text)
        self.assertEqual(len(solutions), self.count(SACK))
        for solution in solutions:
            take = solution["vars"]["take"]
            expected = [[f"are {k}", [i for i in range(4) if take[i] == k]] for k in (0, 1)]
            self.assertEqual(solution["shown"], expected + [["", take[0] or None]])
        self.assertEqual(self.solutions(SACK)[0]["shown"], [])

    def test_its_text_stays_text(self):
        text = 'var x in [1]; show "<b>\x1b": "&\x07"'
        self.assertNotRegex(self.run_on("solve", text).stdout, "[\x1b\x07]")
        self.assertRegex(self.picture_texts(text)[1], "^<b>.*: &")

    def test_errors(self):
        self.assert_errors(
            self.GIVEN,
            {
                'show "total" x': "a label is followed by `:`",
                "show x: 1": "must be constant",
                "show [v for v in q if v > 1][0]": "such a list can be shown",
                "show distinct(v for v in q if v > 1)": "a list whose filter reads unknowns",
                "show [v for v in q if v > 1] == q": "a list whose filter reads unknowns",
                "show [v for v in q if v > 1]; require all(v > 2 for v in q if v > 1)": (
                    "a filter must be constant"
                ),
            },
        )


class GivenPieces(GoalTest):
    TRAY = 'board box(3, 2); optional board; piece D "##" copies any; piece 3 "###" copies any\n'

    def test_a_mark_names_the_piece_on_its_cell(self):
        rule = 'require owner(cell(0, 0)) == "D" and owner(cell(2, 1)) == "3"'
        self.assertEqual(self.count(self.TRAY + rule), 1)
        self.assertEqual(self.count(self.TRAY + 'givens "D.0/..3"'), 1)
        self.assertEqual(self.count('givens "D....3"\n' + self.TRAY), 1)
        self.assertEqual(self.count(self.TRAY + 'givens "3.D/..."'), 0)

    def test_a_value_wins_and_the_piece_may_come_later(self):
        text = 'board box(2, 1); values 1..2; givens "1B"; piece 1 "#"; piece B "#"'
        self.assertEqual([found["values"] for found in self.solutions(text)], [[1, 1], [1, 2]])

    def test_in_expect_lines_and_lines_of_givens(self):
        expects = 'expect "D../..3"\nexpect "3.D/..."\nexpect "Q../..."'
        done = self.run_on("test", self.TRAY + expects)
        self.assertRegex(done.stdout, "ok .*:2:.*\nFAILED .*:3: .*\nFAILED .*:4: .*`Q` is not a")
        self.write("lines.txt", "D....3\n3.D...\n3.....\n")
        # Under the long piece, the other row is bare, or has it too, or a domino in two ways.
        counted = self.run_on("count", self.TRAY, "--givens", "lines.txt")
        self.assertEqual(counted.stdout, "1\n0\n4\n")
        solved = self.run_on("solve", self.TRAY + 'show used("D")', "--givens", "lines.txt")
        self.assertRegex(solved.stdout, "^D on .*\t3 on .*\t1\nno solution\n")

    def test_the_model_lists_them(self):
        done = self.run_on("model", self.TRAY + 'givens "D../..."')
        self.assertIn('Givens: 1\n  given owner(cell(0, 0)) == "D"', done.stdout)

    def test_errors(self):
        text = self.TRAY + 'givens "..Q/..."'
        self.assert_error(text, "`Q` is not a piece", "are D, 3", line=2, column=11)
        self.assert_error(self.TRAY + 'values 1..2; givens "Q../..."', "neither a value nor a")
        self.assert_error('board "AB"; values 1..2; piece Q nothing; givens "Q."', "`nothing`")
        self.assert_error(self.TRAY + 'givens "...D"', "off the board")
