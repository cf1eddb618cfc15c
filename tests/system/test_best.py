"""Objectives, helpers and deciders under `solve`, `count` and `test`."""

import itertools
import math
import re

from commands import CommandTest

ENGINES = ["auto", "backtrack", "dlx", "bitset", "sat"]
# x + y is at most 7, at (3, 4) and (4, 3).
PAIR = "var x in 0..4\nvar y in 0..4\nrequire x != y\nmaximise x + y\n"
ROW = "board box(3, 1)\nvalues 1..3\nrequire distinct(board)\nminimise board[0]\n"
# A ruler is easy to find, and no proof is in reach.
RULER = """var m[16] in 0..400
require [a < b for a, b in windows(m, 2)]
require distinct(b - a for a, b in pairs(m))
minimise m[-1]
"""


class Objectives(CommandTest):
    def test_solve_draws_one_and_counts_only_when_asked(self):
        name = self.write("p.pzl", PAIR)
        for engine in ENGINES:
            with self.subTest(engine):
                plain = self.lines("solve", name, "--engine", engine)
                self.assertEqual(plain[-1], "best: 7")
                self.assertNotIn("solution", "".join(plain))
                every = self.lines("solve", name, "--all", "--engine", engine)
                self.assertEqual(every[-2:], ["2 solutions", "best: 7"])
                self.assertEqual(self.lines("count", name, "--engine", engine), ["2"])

    def test_summaries(self):
        name = self.write("p.pzl", PAIR)
        for args, fields in [
            (["solve"], {"status": "best", "at_least": "1", "best": "7"}),
            (["solve", "--limit", "1"], {"status": "stopped", "at_least": "1", "best": "7"}),
            (["count"], {"status": "complete", "count": "2", "total": "2", "best": "7"}),
        ]:
            summary = self.json(*args, name)[-1]
            for key in "type", "up_to", "params", "engine":
                del summary[key]
            self.assertEqual(summary, fields)

    def test_no_solution_has_no_best(self):
        name = self.write("p.pzl", PAIR + "require x * y == 5\n")
        self.assertEqual(self.lines("solve", name, code=1), ["no solution"])
        self.assertNotIn("best", self.json("solve", name, code=1)[-1])

    def test_a_stopped_run_draws_the_best_so_far(self):
        name = self.write("r.pzl", RULER)
        _, solution, summary = self.json("solve", name, "--time-limit", "1", code=3)
        marks = solution["vars"]["m"]
        self.assertEqual(len({b - a for a, b in itertools.combinations(marks, 2)}), 120)
        self.assertEqual((summary["status"], summary["best_so_far"]), ("stopped", str(marks[-1])))
        self.assertNotIn("best", summary)

    def test_givens_move_the_best_and_pictures_do_not(self):
        name = self.write("r.pzl", ROW)
        lines = self.lines("solve", name, "--givens", "-", stdin=".12\n.1.\n11.\n", code=1)
        self.assertEqual(lines, ["312\tbest: 3", "213\tbest: 2", "no solution"])
        expects = 'expect ".23"\nexpect ".12"\nexpect best 1\nexpect best 2\nexpect some\n'
        verdicts = self.lines("test", self.write("t.pzl", ROW + expects), code=1)
        words = [line.split()[0] for line in verdicts[:5]]
        self.assertEqual(words, ["ok", "FAILED", "ok", "FAILED", "ok"])
        self.assertTrue(verdicts[3].endswith("expect best 2: found 1"))

    def test_a_table_counts_more_ties_than_a_search_could(self):
        text = "var t[80] in 0..1\nrequire 2 * sum(t) <= 81\nmaximise sum(t)\n"
        self.assertEqual(self.lines("count", "-", stdin=text), [str(math.comb(80, 40))])

    def test_classes_of_the_best_are_listed_in_any_memory(self):
        # Four kings fit on a 4 by 4 board in 79 ways, 14 up to symmetry, by brute force.
        text = "board box(4, 4)\nvalues 0..1\nup to symmetry\nmaximise sum(board)\n"
        text += "require [sum(p) <= 1 for p in patches(2, 2)]\n"
        for memory in "1K", "20K", "1G":
            env = {"PZL_POLICY": "only=9"}
            lines = self.lines("solve", "-", "--all", "--memory", memory, stdin=text, env=env)
            self.assertEqual(lines[-2:], ["14 solutions up to symmetry (79 in all)", "best: 4"])

    def test_long_runs_refuse_by_name(self):
        for args, word in [
            ([self.write("p.pzl", PAIR)], "`maximise`"),
            ([self.write("h.pzl", "var x in 0..1\nhelper var y in 0..1")], "helpers"),
            (["queens", "--engine", "sat"], "--engine sat"),
        ]:
            for flags in ["--estimate"], ["--shard", "1/2"], ["--checkpoint", "c"]:
                self.refused(["count", *args, *flags], flags[0], word)
            self.refused(["solve", *args, "--shard", "1/2"], "--shard", word)
        self.assertEqual(self.files(), ["h.pzl", "p.pzl"])


class Helpers(CommandTest):
    def test_those_that_follow_from_the_rest_are_not_visited(self):
        # Bit strings of length 100 with no two ones together: a Fibonacci number.
        count = sum(math.comb(101 - ones, ones) for ones in range(51))
        for rule in [
            "h[i] == b[i] + b[i + 1]",
            "(h[i] > 0 implies b[i] + b[i + 1] > 0) and h[i] >= b[i] and h[i] >= b[i + 1]"
            " and b[i] + b[i + 1] < 2",
        ]:
            text = "var b[100] in 0..1\nhelper var h[99] in 0..1\n"
            text += f"for i in 0..98 {{ require {rule} }}\n"
            self.assertEqual(self.lines("count", "-", stdin=text), [str(count)])

    def test_a_motion_does_not_leave_them_behind(self):
        # The helper reads one end. Of 8 rows, 4 are their own reverse.
        text = "board box(3, 1)\nvalues 0..1\nhelper var h in 0..1\nrequire h == board[0]\n"
        for engine in ENGINES:
            lines = self.lines("count", "-", "--up-to", "symmetry", "--engine", engine, stdin=text)
            self.assertEqual(lines, ["6"])

    def test_countless_fillings_cost_nothing(self):
        text = "var x in 1..9\nhelper var h[60] in 0..9\nrequire sum(h) == 50 * x\n"
        self.assertEqual(self.lines("count", "-", stdin=text), ["9"])


class Deciders(CommandTest):
    def test_solutions_that_they_put_in_are_shown_once_on_any_threads(self):
        env = {"PZL_POLICY": "deciders_after=0,first_round=300,least_turn=0,deciders_reach=0"}
        runs = [
            self.run_pzl("solve", "queens", "--all", "--json", "--stats", "--threads", n, env=env)
            for n in "13"
        ]
        self.assertEqual(runs[0].stdout, runs[1].stdout)
        solutions = runs[0].stdout.splitlines()[1:-1]
        self.assertEqual((len(solutions), len(set(solutions))), (92, 92))
        self.assertTrue(re.search("^ran: sat", runs[0].stderr, re.M))

    def test_auto_goes_on_when_the_clauses_do_not_fit(self):
        flags = ["-D", "n=10", "--memory", "1K"]
        self.assertEqual(self.lines("count", "queens", *flags), ["724"])
        self.refused(["count", "queens", *flags, "--engine", "sat"], "memory")
