"""Many runs in one command: --for, --givens and pzl test."""

import itertools

from commands import LATIN, QUEENS, CommandTest, saved_forms
from harness import CASES, ROOT


class Sweeps(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("q.pzl", QUEENS)
        self.write("ab.pzl", 'param a = 1\nparam b = "x"\nvar v in 1..6 // a * len(b)\n')

    def test_every_combination_in_order(self):
        lines = self.lines("count", "ab.pzl", "--for", "a=1..2", "--for", 'b=["x", "y z"]')
        self.assertEqual(lines, ["1\tx\t6", "1\ty z\t18", "2\tx\t3", "2\ty z\t9"])

    def test_json_names_the_params(self):
        summaries = self.json("count", "-", "--for", "n=4..5", stdin=QUEENS)
        found = [(summary["params"], summary["count"]) for summary in summaries]
        self.assertEqual(found, [({"n": 4}, "2"), ({"n": 5}, "10")])

    def test_values_from_a_file_however_it_is_saved(self):
        for form, content in saved_forms("#é\n\nabc\n").items():
            with self.subTest(form):
                self.write("values.txt", content)
                lines = self.lines("count", "ab.pzl", "--for", "b=@values.txt")
                self.assertEqual(lines, ["#é\t12", "abc\t18"])

    def test_a_batch_goes_on_and_ends_with_the_worst_status(self):
        result = self.run_pzl("count", "ab.pzl", "--for", "a=[0, 2]", code=2)
        self.assertEqual(result.stdout, "2\t3\n")
        self.assertIn("a = 0", result.stderr)
        self.assertEqual(self.lines("solve", "q.pzl", "--for", "n=3..4", code=1)[-1], "2 solutions")

    def test_each_run_has_its_own_time_limit(self):
        lines = self.lines("count", "q.pzl", "--for", "n=[30, 4]", "--time-limit", 1, code=3)
        self.assertRegex(lines[0], r"^30\tat least \d+$")
        self.assertEqual(lines[1], "4\t2")

    def test_bad_lists(self):
        self.refused(["count", "q.pzl", "--for", "n=5..4"], "no values")
        self.refused(["count", "q.pzl", "--for", "n=[1,"], "--for n")
        self.refused(["count", "q.pzl", "--for", "n=@none"], "none")
        self.refused(["solve", "q.pzl", "--for", "n=1..2", "-o", "a.svg"], "one run")


class Givens(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("latin.pzl", LATIN)

    def test_counts_match_a_brute_force_on_every_engine_and_number_of_threads(self):
        rows = ["".join(row) for row in itertools.permutations("123")]
        squares = [
            "".join(square)
            for square in itertools.product(rows, repeat=3)
            if all(len(set(column)) == 3 for column in zip(*square))
        ]
        lines = [".".join(marks) for marks in itertools.product(".123", repeat=5)]
        expected = [
            str(sum(all(a in (".", b) for a, b in zip(line, square)) for square in squares))
            for line in lines
        ]
        self.write("givens.txt", "\n".join(lines))
        for engine, threads in [("auto", 1), ("auto", 5), ("backtrack", 2), ("dlx", 2)]:
            flags = ["--givens", "givens.txt", "--engine", engine, "--threads", threads]
            self.assertEqual(self.lines("count", "latin.pzl", *flags), expected)

    def test_however_the_file_is_saved(self):
        for form, content in saved_forms("# Two\n12.2.....\n\n1 1 . / . . . / . . .\n").items():
            with self.subTest(form):
                flags = ["--givens", self.write("givens.txt", content)]
                lines = self.lines("solve", "latin.pzl", *flags, code=1)
                self.assertEqual(lines, ["123231312", "no solution"])

    def test_a_bad_line_is_reported_and_the_rest_go_on(self):
        text = "1........\n\n7........\n12.......\n"
        result = self.run_pzl("count", "latin.pzl", "--givens", "-", stdin=text, code=2)
        self.assertEqual(result.stdout, "4\nerror\n2\n")
        self.assertIn("<stdin>:3:", result.stderr)

    def test_json(self):
        lines = self.json("solve", "latin.pzl", "--givens", "-", stdin="1........\nx\n", code=2)
        types = [line["type"] for line in lines]
        self.assertEqual(types, ["puzzle", "solution", "summary", "error"])
        self.assertEqual((lines[2]["count"], lines[2]["line"], lines[3]["line"]), ("4", 1, 2))

    def test_long_listings_stay_in_order(self):
        self.write("free.pzl", "board box(9, 1)\nvalues 1..4\n")
        text = "1........\n" + "4.......2\n" * 3 + "2........\n"
        flags = ["free.pzl", "--givens", "-", "--all", "--json", "--threads"]
        one, four = (self.run_pzl("solve", *flags, n, stdin=text).stdout for n in (1, 4))
        self.assertEqual(one.count('"solution"'), 2 * 4**8 + 3 * 4**7)
        self.assertTrue(one == four)

    def test_with_a_sweep(self):
        flags = ["--for", "n=2..3", "--givens", self.write("givens.txt", "1./..\n")]
        self.assertEqual(self.lines("count", "latin.pzl", *flags), ["2\t1", "3\t4"])

    def test_each_answer_comes_before_the_next_line_is_sent(self):
        process = self.start("count", "latin.pzl", "--givens", "-", bufsize=0)
        for line, count in [(b"1........\r\n\r\n", b"4\n"), (b"12.......\n", b"2\n")]:
            process.stdin.write(line)
            self.assertEqual(process.stdout.readline(), count)


class TestVerb(CommandTest):
    def test_the_cases_pass(self):
        apart = ("bad", "best", "large")
        folders = [path for path in CASES.iterdir() if path.is_dir() and path.name not in apart]
        self.assertRegex(self.lines("test", *folders)[-1], r"^\d{3,} passed, 0 failed$")

    def test_the_bundled_puzzles_pass(self):
        self.assertRegex(self.lines("test", ROOT / "puzzles")[-1], r"^\d{2,} passed, 0 failed$")

    def test_counts_and_pictures_pass_and_fail(self):
        expectations = {
            "12": "passed",
            "13": "failed",
            "2 with n = 2": "passed",
            "1 up to rotation with n = 2": "passed",
            '"12./2../..."': "passed",
            '"11./.../..."': "failed",
            '"1234/..../..../...." with n = 4': "passed",
        }
        self.write("a.pzl", LATIN + "".join(f"expect {line}\n" for line in expectations))
        *tests, total = self.json("test", "a.pzl", code=1)
        found = [(test["line"], test["status"]) for test in tests]
        self.assertEqual(found, list(enumerate(expectations.values(), 5)))
        self.assertEqual(total, {"type": "tests", "passed": 5, "failed": 2, "skipped": 0})
        lines = self.lines("test", "a.pzl", code=1)
        self.assertEqual(lines[1], "FAILED  a.pzl:6: expect 13: found 12")
        self.assertEqual(lines[7:], ["5 passed, 2 failed"])

    def test_running_out_of_time_is_skipped(self):
        self.write("q.pzl", QUEENS + f"expect {10**20} with n = 30\nexpect 4\n")
        lines = self.lines("test", "q.pzl", "--time-limit", 1, code=3)
        self.assertEqual(lines[-1], "1 passed, 0 failed, 1 skipped")

    def test_folders(self):
        self.write("mine/a-rules.pzl", "require a > 1\n")
        self.write("mine/deep/b.pzl", 'var a in 1..3\nuse "../a-rules.pzl"\nexpect 2\n')
        self.assertEqual(self.lines("test", "mine")[-1], "1 passed, 0 failed")
        self.write("mine/broken.pzl", "var a in\n")
        self.assertEqual(self.lines("test", "mine", "none.pzl", code=2)[-1], "1 passed, 2 failed")
