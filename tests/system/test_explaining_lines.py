"""Links, regions and clues in what pzl prints, reads back, explains and stores."""

import functools
import itertools
import json
import random
import re

from explaining import ExplainCase
from harness import json_lines, pzl

LOOP = """board box(3, 3)
links 0..1
require "one loop": loop(links)
def sides(c) = sum(among(shift(box(2, 2), c.x, c.y)))
"""
CUT = """board "ABC/DEF"
regions
def size(c) = area(c)
"""
LETTERS = 'board "AB/CD"\nlinks 0..2\n'


def grid_pairs(width, height):
    cells = range(width * height)
    return [
        (a, b) for a in cells for b in cells if b == a + width or (b == a + 1 and b % width > 0)
    ]


def groups(count, pairs):
    parts = [{cell} for cell in range(count)]
    for pair in pairs:
        touched = [part for part in parts if part & set(pair)]
        parts = [part for part in parts if part not in touched] + [set().union(*touched)]
    return sorted(sorted(part) for part in parts)


PAIRS = grid_pairs(3, 3)


def drawn(values):
    return list(itertools.compress(PAIRS, values))


@functools.cache
def loops():
    """The 13 solutions of LOOP."""

    def is_loop(pairs):
        ends = sum(pairs, ())
        return all(ends.count(end) == 2 for end in ends) and (
            sum(len(part) > 1 for part in groups(9, pairs)) == 1
        )

    choices = itertools.product((0, 1), repeat=12)
    return [list(values) for values in choices if is_loop(drawn(values))]


@functools.cache
def cuts():
    """The 74 solutions of CUT."""
    choices = itertools.product((0, 1), repeat=7)
    found = (groups(6, itertools.compress(grid_pairs(3, 2), joins)) for joins in choices)
    return [cut for cut, _ in itertools.groupby(sorted(found))]


def sides(values, square):
    corner = square // 2 * 3 + square % 2
    return sum(set(pair) <= {corner, corner + 1, corner + 3, corner + 4} for pair in drawn(values))


def size(cut, cell):
    return next(len(region) for region in cut if cell in region)


def link(pair):
    return "link({})".format(", ".join(f"cell({end % 3}, {end // 3})" for end in pair))


def with_clues(rules, function, width, clues):
    rows = ("".join(str(clues.get(y * width + x, ".")) for x in range(width)) for y in range(2))
    return f'{rules}givens "{"/".join(rows)}" by {function}\n'


class Output(ExplainCase):
    def test_json_has_links_and_regions(self):
        puzzle, *found, _ = self.json("solve", LOOP + "regions by links", "--all")
        self.assertEqual(puzzle["links"], [list(pair) for pair in PAIRS])
        self.assertCountEqual(
            [(line["links"], line["regions"]) for line in found],
            [(values, groups(9, drawn(values))) for values in loops()],
        )
        puzzle, *found, _ = self.json("solve", CUT, "--all")
        self.assertCountEqual(
            [(line["vars"], line["links"], line["regions"]) for line in found],
            [({}, [], cut) for cut in cuts()],
        )

    def test_json_has_no_helpers(self):
        for helpers in ("helper links 0..1\nregions by links", "helper regions"):
            puzzle, solution, _ = self.json("solve", "board box(2, 1)\nvalues [5]\n" + helpers)
            self.assertEqual(puzzle["links"] + solution["links"] + solution["regions"], [])

    def test_one_line_answers_are_whole_and_are_read_back(self):
        board = 'board "AB"\nvalues 1..2\n'
        joined = "require link(A, B) == 1\n"
        for rules, line in [
            ("links 0..1\nregions by links\n" + joined, "12\tlinks = [1]\tregions = [[0, 1]]"),
            ("regions\nrequire area(A) == 1\n", "12\tregions = [[0], [1]]"),
            ("regions by value\n", "12\tregions = [[0], [1]]"),
            ("links 0..1\nvar links in [3]\n" + joined, "12\tlink(A, B) = 1\tlinks = 3"),
        ]:
            printed = self.output("solve", board + rules, "--givens", "-", stdin="12\n")
            self.assertEqual(printed, line + "\n")
            self.assertEqual(self.output("check", board + rules, "-", stdin=printed), "correct\n")


class Check(ExplainCase):
    def check(self, puzzle, answer, status=1):
        return self.output("check", puzzle, "-", stdin=answer, status=status)

    def judged(self, puzzle, answers):
        lines = "".join(json.dumps(answer) + "\n" for answer in answers)
        return json_lines(pzl("check", self.file(puzzle), "-", "--json", stdin=lines).stdout)

    def test_whole_and_partial_links_agree_with_brute_force(self):
        chance = random.Random(1)
        answers = loops() + [
            [chance.choice([value] * 8 + [None] * open_ + [1 - value]) for value in values]
            for values in loops()
            for open_ in (0, 0, 2, 4, 8, 16)
        ]
        reports = self.judged(LOOP, [{"links": answer} for answer in answers])
        for answer, report in zip(answers, reports, strict=True):
            fitting = [v for v in loops() if all(a in (b, None) for a, b in zip(answer, v))]
            verdicts = [["wrong", "correct"], ["cannot_be_finished", "can_be_finished"]]
            self.assertEqual(report["verdict"], verdicts[None in answer][bool(fitting)], answer)
            still_open = [
                {"name": link(pair), "values": sorted({values[i] for values in fitting})}
                for i, pair in enumerate(PAIRS)
                if answer[i] is None and fitting
            ]
            self.assertEqual(report["open"], still_open)

    def test_every_cut_is_judged(self):
        answers = [{"regions": cut} for cut in cuts()]
        reports = self.judged(CUT + 'givens "3../..2" by size', answers)
        self.assertEqual(
            [[fault["kind"] for fault in report["faults"]] for report in reports],
            [["given"] * ((size(cut, 0) != 3) + (size(cut, 5) != 2)) for cut in cuts()],
        )

    def test_faults_are_in_the_user_s_terms(self):
        for puzzle, answer, words in [
            (LETTERS + "require connected(links)", "links = [2, 0, 0, 1]",
             "the links form 2 separate networks: one holds link(A, B); another holds link(C, D)"),
            (LETTERS + "require acyclic(links)", "links = [1, 2, 1, 1]",
             "these links close a loop: C - A - B - D - C"),
            (LOOP, f"links = {[1] * 12}", "cell(1, 0) touches 3 drawn links"),
            (LOOP, f"links = {[0] * 12}", "no link is drawn"),
            (LOOP, "links = [1, 1, ?, 1, ?, 1, ?, ?, ?, ?, ?, 1]", "a loop that leaves out other"),
            (LOOP + "require sum(touching(cell(0, 0))) == 1", f"links = {[1] * 12}",
             "cell(0, 0) touches 2 drawn links, not 1"),
            (LOOP + 'givens "../.3" by sides', f"links = {[1] * 12}",
             "the clue 3 at (1, 1): sides gives 4"),
            (CUT + 'def kind(c) = "L" if area(c) > 2 else "S"\ngivens "S../..." by kind', "aaa/bbb",
             'the clue "S" at (0, 0): kind gives "L"'),
            (CUT + "require area(E) == 4", "aaa/aab", "the region of E has 5 cells, not 4"),
            (CUT + "require area(E) == 2", "aa?/aa?", "the region of E has between 4 and 6 cells"),
            (CUT + "require together(A, F)", "aaa/aab", "A and F lie in different regions"),
            (CUT + "require not together(A, B)", "aaa/aab", "A and B lie in one region"),
            (CUT, "together(A, B) = 0, together(A, D) = 1 together(D, E) = 1 together(E, B) = 1",
             "there is a border between A and B, but they lie in one region: A - D - E - B"),
            (CUT, "regions = [[0, 2], [1, 3, 4, 5]]", "lists A and C as a region"),
            (LETTERS + "regions by links", "links = [1, 0, 0, 0], regions = [[0], [1], [2], [3]]",
             "lists A as a region, but that of A holds A and B"),
        ]:
            with self.subTest(answer):
                self.assertIn(words, self.check(puzzle, answer))

    def test_drawn_links_may_be_named_alone(self):
        puzzle = LETTERS + "require sum(links) == 3"
        self.assertIn("correct", self.check(puzzle, "link(B, A) = 2 link(cell(0, 1), D) = 1", 0))
        self.assertIn("incomplete", self.check(puzzle, "link(A, B) = 2"))
        self.assertIn("wrong", self.check(puzzle, "link(A, B) = 2\nlink(A, C) = 2"))
        report = self.check(puzzle, "link(A, B) = 2, link(A, C) = ?", 0)
        self.assert_has(report, "link(C, D) can be 0, 1", "3 ways")

    def test_pictures_of_regions(self):
        threes = CUT + "require [area(c) == 3 for c in board]"
        self.assertEqual(self.check(threes, "xxy\nxyy", 0), "correct\n")
        self.assert_has(self.check(threes, "xx?/x??", 0), "is a border between B and C", "1 way")
        sized = CUT + "values 1..6\nrequire [area(c) == c for c in board]"
        self.assertEqual(self.check(sized, "222\n222\n\naba\naba\n", 0), "correct\n")

    def test_answers_that_cannot_be_read(self):
        for puzzle, answer, words in [
            (LETTERS, "link(A, D) = 1", "no link `link(A, D)`"),
            (LETTERS, "link(A, B) = 1, link(B, A) = 2", "two values"),
            (LETTERS, "link(A, B = 1", "no link"),
            (LETTERS, '{"links": [1]}', "has 1 link, but the puzzle has 4"),
            (LETTERS, '{"regions": [[0]]}', "the puzzle has none"),
            (CUT, '{"regions": [[0, 1], [1]]}', "hold B twice"),
            (CUT, '{"regions": [[6]]}', "no cell number"),
            (CUT, '{"regions": [0]}', "list of cell numbers"),
            (CUT, "regions = [[]]", "must have a cell"),
            (CUT, "together(A, F) = 1", "two neighbours"),
            ('board "AB"\nvalues 0..1\nhelper links 0..1', '{"links": [1]}', "helpers"),
            ('board "AB"\nvalues 0..1\nhelper regions', '{"regions": [[0, 1]]}', "helpers"),
        ]:
            with self.subTest(answer):
                self.assertIn(words, self.check(puzzle, answer, 2))


class Why(ExplainCase):
    def agrees_with_brute_force(self, rules, function, width, solutions):
        def places(citations):
            found = (re.search(r"cell\((\d), (\d)\)", citation["text"]) for citation in citations)
            return [int(match[2]) * width + int(match[1]) for match in found]

        def count(kept):
            return sum(all(function(one, at) == clues[at] for at in kept) for one in solutions)

        chance, verdicts = random.Random(2), set()
        for engine in ("auto", "backtrack", "sat") * 6:
            mixed = [chance.choice(solutions)] * 4 + [chance.choice(solutions)]
            cells = chance.sample(range(2 * width), chance.choice([2, 2 * width, 2 * width]))
            clues = {at: function(chance.choice(mixed), at) for at in cells}
            puzzle = with_clues(rules, function.__name__, width, clues)
            (why,) = self.json("why", puzzle, "--engine", engine)
            verdicts.add(why["verdict"])
            self.assertEqual(why["verdict"], ["none", "one", "several"][min(count(clues), 2)])
            if why["verdict"] == "none":
                others = [rule["label"] for rule in why["clash"] if rule["kind"] != "given"]
                self.assertIn(others, [[], ["one loop"]])
                clash = set(places(rule for rule in why["clash"] if rule["kind"] == "given"))
                self.assertEqual(count(clash), 0)
                self.assertTrue(all(count(clash - {at}) for at in clash))
            elif why["verdict"] == "one":
                spare = [at for at in sorted(clues) if count(clues.keys() - {at}) == 1]
                self.assertEqual(places(why["not_needed"]), spare)
                self.assertEqual(count(clues.keys() - places(why["not_needed_together"])), 1)
        self.assertEqual(len(verdicts), 3)

    def test_clues_on_a_loop(self):
        self.agrees_with_brute_force(LOOP, sides, 2, loops())

    def test_clues_on_regions(self):
        self.agrees_with_brute_force(CUT, size, 3, cuts())

    def test_the_cut_is_never_dropped_nor_blamed(self):
        rules = ["together(A, B)", "together(B, E)", "together(E, D)", "not together(A, D)"]
        for engine in ("auto", "backtrack", "dlx", "sat"):
            (why,) = self.json("why", CUT + f"require [{', '.join(rules)}]", "--engine", engine)
            self.assertEqual([rule["text"] for rule in why["clash"]], rules)

    def test_a_clue_on_helpers_is_spare_if_the_rest_stays(self):
        puzzle = """board "AB"
            values 0..1
            helper links 0..2
            require B == 0 and (A == 1) == (link(A, B) > 0)
            def ends(c) = sum(touching(c)) if c.x == 0 else c
            givens "20" by ends"""
        (why,) = self.json("why", puzzle)
        (spare,) = why["not_needed"]
        self.assertEqual(spare["text"], "given ends(cell(1, 0)) == 0")

    def test_two_solutions_differ_at_links_and_borders(self):
        self.assertIn("differ at link(A, B).", self.output("why", 'board "AB"\nlinks 0..1'))
        self.assertIn("at the border between A and B.", self.output("why", 'board "AB"\nregions'))


class ModelAndTrace(ExplainCase):
    def test_rules_are_written_as_in_the_language(self):
        for head, rules in [
            ('board "ABC/DEF"\nlinks 0..1\nvar v in 0..1\n', [
                "loop(links)", "connected(links)", "acyclic(among([A, B, D, E]))",
                "connected([link(A, B), link(E, F)])", "sum(touching(B)) == 2",
                "leading([link(A, B) == 1, link(B, C) == 1]) == 1",
            ]),
            (CUT + "var v in 0..1\n", [
                "area(A) == 2", "area(A, [C, F]) == 1", "together(A, F)", "not together(A, B)",
            ]),
        ]:
            text = head + "".join(f"require v == ({rule})\n" for rule in rules)
            lines = [line for line in self.json("model", text) if line["type"] == "rule"]
            for rule, line in zip(rules, lines, strict=True):
                self.assertIn(rule, line["forms"][0])

    def test_links_are_unknowns_and_borders_are_not(self):
        puzzle = 'board "AB"; var u in 0..3; links 0..2; regions; require area(A) > u; var w in [7]'
        lines = self.json("model", puzzle)
        names = [line["names"] for line in lines if line["type"] == "unknowns"]
        self.assertEqual(names, [["u"], ["link(A, B)"], ["w"]])
        self.assertIn({"type": "regions", "by": None, "helper": False}, lines)
        self.assert_has(self.output("model", puzzle), "Unknowns: 3", "1 link in 0..2", "Rules: 1,")
        text = self.output("model", CUT + 'givens ".2" by size')
        self.assertIn("given size(cell(1, 0)) == 2", text)

    def test_traces_name_links_borders_and_clues(self):
        steps = self.output("trace", LOOP + 'givens "0./.." by sides', "--order", link(PAIRS[5]))
        self.assertIn(link(PAIRS[0]) + " = 0, by given sides(cell(0, 0)) == 0", steps)
        steps = self.output("trace", CUT, "--order", "together(B, E),together(A, B)", "--all")
        self.assert_has(steps, "try a border between B and E", "no border may lie inside a region")


class LongRuns(ExplainCase):
    # OEIS A140517 for the loops and A145835 for the cuts; spanning trees by Kirchhoff's theorem.
    PUZZLES = [
        ("board box(4, 4)\nlinks 0..1\nrequire loop(links)", "link", 213),
        ("board box(3, 3)\nregions", "together", 1434),
        ("board box(3, 2)\nwrap [3, 0]\nlinks 0..1\nrequire acyclic(links) and sum(links) == 5",
         "link", 75),
    ]

    def test_shards_add_up_and_their_checkpoints_resume(self):
        for puzzle, key, count in self.PUZZLES:
            for up_to in ("none", "symmetry"):
                parts = ""
                for index in (1, 2):
                    path = self.folder / f"{count}-{up_to}-{index}"
                    flags = ["--up-to", up_to, "--shard", f"{index}/2", "--json"]
                    flags += ["--checkpoint", path]
                    part = self.output("count", puzzle, *flags)
                    self.assertIn(f'{{"{key}":[[', path.read_text())
                    drawn_too = puzzle + "\ndraw board as dots"
                    self.assertEqual(self.output("count", drawn_too, *flags), part)
                    parts += part
                merged = json.loads(pzl("merge", "-", "--json", stdin=parts).stdout)
                (plain,) = self.json("count", puzzle, "--up-to", up_to)
                self.assertEqual((merged["total"], merged["count"]), (str(count), plain["count"]))

    def test_estimates(self):
        for puzzle, _, count in self.PUZZLES:
            (estimate,) = self.json("count", puzzle, "--estimate", "--no-memo")
            self.assertTrue(int(estimate["low"]) <= count <= int(estimate["high"]))
