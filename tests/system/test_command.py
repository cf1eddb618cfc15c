"""Flags, finding the file, solve and count, and what is written where."""

import os
import pty
import re
import resource
import signal
import stat

from commands import ENDLESS, LATIN, QUEENS, CommandTest

DOMINOES = 'puzzle "Demo"\nboard box(2, 2)\npiece D "##" copies 2\nup to symmetry\n'


class Flags(CommandTest):
    def test_help_names_every_verb_and_each_verb_has_its_own(self):
        verbs = re.findall(r"^  ([a-z]+)", self.run_pzl("--help").stdout, re.M)
        self.assertLessEqual({"solve", "count", "test", "list", "new"}, set(verbs))
        for verb in set(verbs) - {"pzl"}:
            text = self.run_pzl(verb, "--help").stdout
            self.assertIn(f"Usage: pzl {verb}", text)
            self.assertIn("--json", text)
            self.assertEqual(text, self.run_pzl("help", verb).stdout)

    def test_version(self):
        self.assertRegex(self.run_pzl("--version").stdout, r"^pzl \d+\.\d+\.\d+\n$")

    def test_mistakes_are_refused_with_a_cure(self):
        for line, words in {
            "": "Usage",
            "cuont queens": "did you mean `count`?",
            "queens.pzl": "pzl solve queens.pzl",
            "--json count queens": "the verb comes first",
            "count": "needs FILE",
            "count queens n=4": "-D n=4",
            "count quens": "did you mean `queens`?",
            "count queens --limt 2": "did you mean `--limit`?",
            "count queens --engine bitste": "did you mean `bitset`?",
            "count queens --all": "does not take --all",
            "list --engine dlx": "does not take --engine",
            "export queens --to pzl -D n=5": "would be lost",
            "export pyramid --to pzl --up-to none": "would be lost",
            "count queens --limit": "--limit needs a value",
            "count queens --limit= 3": "--limit needs a value",
            "count queens --json=no": "takes no value",
            "count queens -D n": "NAME=VALUE",
            "count queens -D m=3": "`n`",
            "count queens --seed 1": "--estimate",
            "count queens --estimate --limit 2": "together",
            "count queens --for n=1..2 -D n=3": "again",
            "count queens --up-to rotation": "needs a board",
            "count queens --problem 2": "no problem 2",
            "count queens -o a.html": "no .html picture",
            "solve queens -o a.png": "no .png picture",
            "test .": "nothing to test",
            "count - --givens -": "only one file",
        }.items():
            with self.subTest(line):
                self.refused(line.split(), words)

    def test_numbers_are_read_strictly(self):
        for flag, values in {
            "--limit": ["0", "-1", "1.5", "0x10", "2x", ""],
            "--threads": ["0", "-1", "99999999999999999999"],
            "--time-limit": ["0", "-1", "nan", "inf", "5m"],
            "--memory": ["-1G", "1X", "G", "1e30"],
            "--shard": ["0/2", "3/2", "1", "1/0", "-1/2"],
        }.items():
            for value in values:
                with self.subTest(flag=flag, value=value):
                    self.refused(["count", "queens", flag, value], f"{flag} takes")

    def test_good_values(self):
        self.assertEqual(self.lines("count", "queens", "--limit", "010"), ["at least 10"])
        flags = ["--limit", "9" * 30, "--memory=1.5MiB", "--time-limit", "1e12", "-Dn=4", "-Dn=6"]
        self.assertEqual(self.lines("count", *flags, "--color", "queens"), ["4"])

    def test_flags_that_cannot_change_a_result_are_accepted(self):
        export = ["export", "pyramid", "--to", "dlx"]
        matrix = self.run_pzl(*export, "--up-to", "none").stdout
        self.assertEqual(self.lines("count", "-", "--format", "dlx", stdin=matrix), ["320"])
        for command in (export, ["list"]):
            bounded = self.lines(*command, "--threads", 2, "--memory", "64M")
            self.assertEqual(bounded, self.lines(*command))


class FindingTheFile(CommandTest):
    def test_bundled_names_and_a_file_on_disk_wins(self):
        (self.folder / "queens").mkdir()
        for name in ["queens", "queens.pzl", "chess/queens"]:
            self.assertEqual(self.lines("count", name), ["92"])
        self.write("queens.pzl", "var a in 1..3\n")
        for name in ["queens", "queens.pzl"]:
            self.assertEqual(self.lines("count", name), ["3"])

    def test_standard_input_and_odd_names(self):
        self.assertEqual(self.lines("count", "-", stdin=QUEENS), ["4"])
        self.assertEqual(self.lines("count", "--", self.write("--all", QUEENS)), ["4"])
        self.refused(["count", "-"], "<stdin>:1:", stdin="var a in\n")

    def test_what_cannot_be_read(self):
        self.refused(["count", "."], "is a folder")
        self.refused(["count", "no/such.pzl"], "no/such.pzl")
        self.refused(["count", self.write("items.txt", "a b\na\nb\n")], "--format")

    def test_size_limits(self):
        for name, mebibytes in [("big.pzl", 16), ("big.dlx", 256)]:
            os.truncate(self.folder / self.write(name, ""), (mebibytes << 20) + 1)
            self.refused(["count", name], f"{mebibytes} MiB")
        self.refused(["count", "-"], "16 MiB", stdin=" " * ((16 << 20) + 1))


class SolveAndCount(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("q.pzl", QUEENS)

    def test_the_last_line_is_the_count(self):
        for args, code, sentence in [
            (["panditah"], 0, "208,008 solutions"),
            (["pyramid"], 0, "80 solutions up to rotation (320 in all)"),
            (["pyramid", "--up-to", "none"], 0, "320 solutions"),
            (["q.pzl", "-D", "n=1"], 0, "1 solution"),
            (["q.pzl", "-D", "n=4"], 0, "2 solutions"),
            (["q.pzl", "-D", "n=3"], 1, "no solution"),
            (["q.pzl", "-D", "n=8", "--limit", "5"], 0, "at least 5 solutions"),
            (["q.pzl", "--limit", "5"], 0, "4 solutions"),
        ]:
            with self.subTest(args):
                self.assertEqual(self.lines("solve", *args, code=code)[-1], sentence)

    def test_counts_are_exact_at_any_size(self):
        text = "var d[90] in 0..9\n"
        self.assertEqual(self.lines("count", "-", stdin=text), [str(10**90)])
        self.assertEqual(self.lines("solve", "-", stdin=text)[-1], f"{10**90:,} solutions")

    def test_all_numbers_its_solutions_in_one_order(self):
        one, four = (self.lines("solve", "queens", "--all", "--threads", n) for n in (1, 4))
        self.assertEqual(one, four)
        numbers = [line for line in one if line.startswith("Solution")]
        self.assertEqual(numbers, [f"Solution {n}" for n in range(1, 93)])

    def test_json_of_a_packing(self):
        puzzle, solution, summary = self.json("solve", "-", stdin=DOMINOES)
        board = [[0, 0], [1, 0], [0, 1], [1, 1]]
        self.assertEqual(puzzle, {"type": "puzzle", "title": "Demo", "board": board, "links": []})
        self.assertEqual((solution["values"], solution["vars"]), ([], {}))
        tilings = [[[0, 1], [2, 3]], [[0, 2], [1, 3]]]
        expected = [[{"piece": "D", "cells": cells} for cells in tiling] for tiling in tilings]
        self.assertIn(solution["placements"], expected)
        self.assertIn(summary.pop("engine"), ["backtrack", "dlx", "bitset"])
        counts = {"status": "complete", "count": "1", "total": "2", "up_to": "symmetry"}
        self.assertEqual(summary, {"type": "summary", **counts, "params": {}})

    def test_json_of_values_vars_and_puts(self):
        text = """param s = "x"
            board "AB"; values ["a", "é"]; piece P "a#" fixed
            var k, e[0], q[2] in [-1, 10 ** 30]
            require B != A and k == -1 and q[0] < q[1]
        """
        _, solution, summary = self.json("solve", "-", "-D", 's=a"\\\x1b', stdin=text)
        self.assertEqual(solution["values"], ["a", "é"])
        self.assertEqual(solution["vars"], {"k": -1, "e": [], "q": [-1, 10**30]})
        placement = {"piece": "P", "cells": [0, 1], "puts": ["a", None]}
        self.assertEqual(solution["placements"], [placement])
        self.assertEqual(summary["params"], {"s": 'a"\\\x1b'})

    def test_a_limit_is_never_a_whole_count(self):
        (summary,) = self.json("count", "q.pzl", "--limit", "3")
        self.assertEqual((summary["status"], summary["at_least"]), ("stopped", "3"))
        self.assertFalse({"count", "total"} & set(summary))

    def test_stats_and_plain_reasons_go_to_stderr(self):
        text = 'board box(3, 3)\npiece D "##" copies 4\n'
        result = self.run_pzl("count", "-", "--stats", stdin=text)
        self.assertEqual(result.stdout, "0\n")
        for word in ["note:", "engine:", "nodes:"]:
            self.assertIn(word, result.stderr)


class Stopping(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("q.pzl", QUEENS)

    def test_time_limit(self):
        flags = ["q.pzl", *ENDLESS, "--time-limit", "0.1"]
        self.assertRegex(self.run_pzl("count", *flags, code=3).stdout, r"^at least \d+\n$")
        self.assertEqual(self.json("solve", *flags, "--all", code=3)[-1]["status"], "stopped")

    def test_time_limit_stops_expanding(self):
        text = "var a in 1..2\nfor i in 1..9000 for j in 1..9000 if i * j == 7 { require a > 0 }\n"
        self.assertEqual(self.lines("count", "-", "--time-limit", 0.05, stdin=text, code=3), ["at least 0"])

    def test_a_long_count_that_is_stopped_while_it_loads_says_so(self):
        process = self.start("count", "-", "--checkpoint", "saved", "--time-limit", "0.1")
        self.assertEqual((process.wait(), process.stdout.read()), (3, b"at least 0\n"))

    def test_time_limit_stops_a_read_that_waits(self):
        os.mkfifo(self.folder / "pipe.pzl")
        for args in [["-"], ["pipe.pzl"], ["-", "--format", "sudoku"]]:
            self.assertEqual(self.start("count", *args, "--time-limit", "0.1").wait(60), 3)

    def test_the_first_solution_comes_before_the_count_and_an_interrupt_ends_that(self):
        process = self.start("solve", "q.pzl", *ENDLESS, "--json")
        self.assertIn(b'"puzzle"', process.stdout.readline())
        self.assertIn(b'"solution"', process.stdout.readline())
        process.send_signal(signal.SIGINT)
        self.assertIn(b'"at_least"', process.stdout.read())
        self.assertEqual(process.wait(60), 0)

    def test_a_closed_pipe_ends_the_run_quietly(self):
        for flag in ["--all", "--json"]:
            process = self.start("solve", "q.pzl", *ENDLESS, flag)
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.wait(60), process.stderr.read()), (0, b""))


class OutputFile(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("q.pzl", QUEENS)
        self.write("out", "old\n")

    def assert_untouched(self):
        self.assertEqual((self.files(), self.read("out")), (["out", "q.pzl"], "old\n"))

    def test_replaces_the_file_behind_a_link_and_keeps_its_mode(self):
        (self.folder / "out").chmod(0o640)
        (self.folder / "link").symlink_to("out")
        self.assertEqual(self.lines("count", "q.pzl", "-o", "link"), [])
        self.assertEqual(self.read("out"), "4\n")
        self.assertEqual(stat.S_IMODE((self.folder / "out").stat().st_mode), 0o640)

    def test_a_failed_run_leaves_the_file(self):
        self.refused(["count", "q.pzl", "-D", "m=1", "-o", "out"])
        self.refused(["count", "q.pzl", "--for", "m=1..2", "-o", "out"])
        self.assert_untouched()

    def test_an_interrupt_leaves_the_file(self):
        process = self.start("solve", "q.pzl", *ENDLESS, "--all", "-o", "out")
        while len(self.files()) < 3:
            self.assertIsNone(process.poll())
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 3)
        self.assert_untouched()

    def test_a_failed_write_is_exit_2(self):
        def small_quota():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        process = self.start("solve", "queens", "--all", "-o", "out", preexec_fn=small_quota)
        self.assertEqual(process.wait(60), 2)
        self.assert_untouched()
        with open(self.folder / "out", "wb") as out:
            process = self.start("solve", "queens", "--all", stdout=out, preexec_fn=small_quota)
        self.assertEqual(process.wait(60), 2)
        self.assertEqual(process.stderr.read().count(b"cannot write"), 1)
        self.refused(["count", "q.pzl", "-o", "no/out"], "no/out")
        self.refused(["count", "q.pzl", "-o", "."], "cannot write")

    def test_never_over_an_input(self):
        self.write("sub/main.pzl", 'use "../q.pzl"\n')
        for args in [["q.pzl"], ["sub/main.pzl"], ["queens", "--for", "n=@q.pzl"]]:
            self.refused(["count", *args, "-o", "./q.pzl"], "overwrite")
        self.assertEqual(self.read("q.pzl"), QUEENS)

    def test_a_pipe_is_written_and_not_replaced(self):
        os.mkfifo(self.folder / "pipe")
        process = self.start("count", "q.pzl", "-o", "pipe")
        self.assertEqual((self.read("pipe"), process.wait(60)), ("4\n", 0))
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_the_name_of_a_format_that_is_not_written_is_refused(self):
        for line in [
            "solve soma -o a.stl",
            "solve soma -o a.OBJ",
            "solve soma --json -o a.3mf",
            "solve q.pzl -o a.json",
            "solve q.pzl -o a.csv",
            "solve q.pzl -o a.cnf",
            "solve q.pzl -o a.pzl",
            "solve q.pzl -o a.txt.gz",
            "count q.pzl -o a.xlsx",
            "count q.pzl --for n=1..2 -o a.csv",
            "count q.pzl --shard 1/2 -o a.json",
            "trace q.pzl -o a.svg",
            "export q.pzl --to dlx -o a.cnf",
            "export q.pzl --to dlx -o a.xmpuzzle",
        ]:
            with self.subTest(line):
                self.refused(line.split(), "makes no ." + line.split(".")[-1].lower())
        self.assert_untouched()

    def test_other_names_get_what_stdout_would(self):
        (self.folder / "a.stl").mkdir()
        self.write("list.sdm", "." * 81 + "\n" + "." * 81 + "\n")
        for line, names in {
            "solve q.pzl": "out out.txt run.log n6.out part.1 a.stl/out stl a.stl.txt",
            "solve q.pzl --json": "a.json a.jsonl a.txt",
            "solve list.sdm": "a.sdm a.csv",
            "count q.pzl": "a.csv a.json",
            "count q.pzl --for n=1..2": "a.tsv",
            "export q.pzl --to cnf": "a.cnf a.dimacs a.txt",
        }.items():
            for name in names.split():
                with self.subTest(line=line, name=name):
                    self.run_pzl(*line.split(), "-o", name)
                    self.assertEqual(self.read(name), self.run_pzl(*line.split()).stdout)

    def test_no_file_takes_the_place_of_a_closed_stream(self):
        def run(closed, *args):
            process = self.start(*args, preexec_fn=lambda: [os.close(n) for n in closed])
            return process.wait(60), process.stderr.read()

        for closed, args, words in [
            ([0], ["count", "-", "-o", "out"], b"cannot read"),
            ([0], ["count", "-", "--format", "sudoku", "-o", "out"], b"cannot read"),
            ([1], ["count", "q.pzl"], b"cannot write"),
            ([1], ["count", "q.pzl", "-o", "/dev/stdout"], b"cannot write"),
            ([1], ["solve", "q.pzl", "-o", "a.svg"], b"cannot write"),
        ]:
            with self.subTest(args):
                code, message = run(closed, *args)
                self.assertEqual((code, words in message), (2, True))
                self.assert_untouched()
        for closed in [[2], [1, 2], [0, 1, 2]]:
            self.assertEqual(run(closed, "count", "q.pzl", "--stats", "-o", "out")[0], 0)
            self.assertEqual(self.read("out"), "4\n")
            self.assertEqual(run(closed, "count", "q.pzl", "-o", os.devnull)[0], 0)

    def test_pictures(self):
        for name, start in [("a.svg", "<svg"), ("a.HTML", "<html")]:
            self.assertEqual(self.lines("solve", "-", "-o", name, stdin=LATIN), ["12 solutions"])
            self.assertIn(start, self.read(name))


class Terminal(CommandTest):
    def on_terminal(self, *args, until=None, **env):
        ours, theirs = pty.openpty()
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **env}
        process = self.start(*args, stdout=theirs, stderr=theirs, env=env)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as terminal:
            try:
                while block := terminal.read(4096):
                    shown += block
                    if until and until in shown:
                        process.send_signal(signal.SIGINT)
            except OSError:
                pass  # Linux reports the end of a terminal as an error.
        return shown.decode()

    def test_colour(self):
        name = self.write("d.pzl", DOMINOES)
        self.assertIn("\x1b[", self.on_terminal("solve", name))
        self.assertNotIn("\x1b[", self.on_terminal("solve", name, NO_COLOR="1"))
        self.assertNotIn("\x1b[", self.on_terminal("solve", name, "--color", "never"))
        self.assertNotIn("\x1b[", self.run_pzl("solve", name).stdout)
        self.assertIn("\x1b[", self.run_pzl("solve", name, "--color=always").stdout)
        self.assertTrue(self.run_pzl("solve", name, "--ascii").stdout.isascii())

    def test_progress_is_shown_and_erased(self):
        flags = [*ENDLESS, "--threads", "1", "--time-limit", "60"]
        shown = self.on_terminal("count", self.write("q.pzl", QUEENS), *flags, until=b"/s")
        self.assertRegex(shown, r"solutions? .*/s.*\r\x1b\[Kat least \d+\r\n")


class ListAndNew(CommandTest):
    def test_list(self):
        self.assertIn("panditah", self.run_pzl("list").stdout)
        queens = {"type": "bundled", "name": "queens", "family": "chess", "title": "Queens"}
        self.assertIn(queens, self.json("list"))
        names = [puzzle["name"] for puzzle in self.json("list")]
        self.assertEqual(len(names), len(set(names)))

    def test_new_writes_a_file_that_passes_and_never_overwrites(self):
        self.assertEqual(self.json("new", "a.pzl"), [{"type": "new", "file": "a.pzl"}])
        self.assertEqual(self.lines("test", "a.pzl")[-1], "1 passed, 0 failed")
        self.refused(["new", self.write("b.pzl", "mine")], "already exists")
        self.refused(["new", "c.pzl", "--from", "panditha"], "`panditah`")
        self.assertEqual((self.files(), self.read("b.pzl")), (["a.pzl", "b.pzl"], "mine"))

    def test_a_copy_of_every_bundled_puzzle_loads(self):
        for name in (puzzle["name"] for puzzle in self.json("list")):
            with self.subTest(name):
                self.run_pzl("new", f"my-{name}.pzl", "--from", name)
                self.run_pzl("model", f"my-{name}.pzl")
