"""What someone who knows MiniZinc types. Each cure is typed back in, and must count rightly."""

import itertools
import re

from language import LanguageTest

GIVEN = """let A = 0..2
let w = [2, 3, 5]
let d = [[0, 1, 2], [3, 0, 1], [2, 2, 0]]
var x[3] in 0..3
"""
A, W, D = range(3), [2, 3, 5], [[0, 1, 2], [3, 0, 1], [2, 2, 0]]


def brute_count(holds):
    return sum(1 for x in itertools.product(range(4), repeat=3) if holds(x))


def differ(values):
    return len(set(values)) == len(values)


class Cures(LanguageTest):
    def quoted(self, text):
        """The texts in the help of the only error."""
        self.assert_error(text)
        said = self.run_on("count", text).stderr
        return re.findall(r"`([^`]*)`", re.search(r"^  help: (.*)", said, re.M)[1])

    def test_rules(self):
        for typed, holds in {
            "require forall(i in A)(x[i] > i)": lambda x: all(x[i] > i for i in A),
            "forall(i in A)(x[i] > i)": lambda x: all(x[i] > i for i in A),
            "constraint forall (i, j in A where i < j) (x[i] != x[j]);": differ,
            "constraint forall(i in A, j in i + 1..2)(\n  x[i] < x[j]  # rising\n);":
                lambda x: x[0] < x[1] < x[2],
            "require exists(i in A)(x[i] = 3 /\\ i > 0)": lambda x: 3 in x[1:],
            "require forall(i in A)(exists(j in A)(x[j] = i))": lambda x: sorted(x) == [0, 1, 2],
            "require sum(i in A)(w[i] * x[i]) == 10":
                lambda x: 2 * x[0] + 3 * x[1] + 5 * x[2] == 10,
            "require product(i in A where i != 1)(x[i]) = 6": lambda x: x[0] * x[2] == 6,
            "require max(i in A)(x[i] + i) <= 3": lambda x: max(x[i] + i for i in A) <= 3,
            "require sum(i in A where x[i] > 1)(w[i]) == 5":
                lambda x: sum(W[i] for i in A if x[i] > 1) == 5,
            "constraint forall(i in A where x[i] = 0 \\/ i = 2)(x[1] > 1)": lambda x: x[1] > 1,
            "require sum(v in x where v > 1)(v) == 5": lambda x: sum(v for v in x if v > 1) == 5,
            "constraint alldifferent(x);": differ,
            "constraint all_different([x[i] + i | i in A]);":
                lambda x: differ([x[i] + i for i in A]),
            "require distinct([x[i] | i in A where i > 0])": lambda x: x[1] != x[2],
            "require sum(x[i] * x[j] for i in A, j in A) == 9": lambda x: sum(x) == 3,
            "constraint x[0] = 1 -> (x[1] mod 2 = 0 /\\ % it's even\n  x[2] div 2 = 1);":
                lambda x: x[0] != 1 or (x[1] % 2 == 0 and x[2] >= 2),
            "constraint x[0] = 1\n  \\/ x[1] = 2;": lambda x: x[0] == 1 or x[1] == 2,
            "constraint x[0] < 2 <-> x[1] > 2;": lambda x: (x[0] < 2) == (x[1] > 2),
            "constraint d[x[0], x[1]] = 2;": lambda x: max(x[:2]) < 3 and D[x[0]][x[1]] == 2,
            "constraint x[0] in {1, 3};": lambda x: x[0] % 2,
            "constraint if x[0] > 1 then x[1] = 0 else x[2] > 0 endif;":
                lambda x: x[1] == 0 if x[0] > 1 else x[2] > 0,
            "constraint sum(i in A)(bool2int(x[i] = 0)) = 1;": lambda x: x.count(0) == 1,
        }.items():
            with self.subTest(typed):
                cure = self.quoted(GIVEN + typed)[-1]
                self.assertEqual(self.count(GIVEN + cure), brute_count(holds))

    def test_loop_heads(self):
        body = " require x[i] < x[j] }"
        for head in ["for i in 0..0, j in 1..2 {", "for i in A, j in A where i == 0 /\\ j > 0 {",
                     "for i, j in 0..2 where i = 0 /\\ j > 0 {", "for (i in [0], j in {1, 2}) {"]:
            with self.subTest(head):
                count = self.count(GIVEN + self.quoted(GIVEN + head + body)[-1] + body)
                self.assertEqual(count, brute_count(lambda x: x[0] < min(x[1:])))

    def test_declarations(self):
        for typed, rest, count in [
            ("var 1..9: y;", "require y > 2", 7),
            ("var {1, 3, 5}: y;", "require y > 2", 2),
            ("var bool: y;", "require y", 1),
            ("array[1..2, 1..1, 1..2] of var bool: g;", "require g[1][0][1]", 8),
            ("array[1..4] of var 1..4: q;", "require distinct(q)", 24),
            ("array[0..2] of var 1..4: q;", "require distinct(q)", 24),
            ("array[1..2, 1..3] of var 0..1: g;", "require g[1][2] == 1", 32),
            ("array[1..3] of int: t = [4, 5, 6];", "var y in t", 3),
            ("array[1..2, 1..2] of int: t = [| 1, 2\n | 3, 4 |];", "var y in 1..t[1][0]", 3),
            ("int: n = 8;", "var y in 1..n", 8),
            ("set of int: S = 1..5;", "var y in S", 5),
            ("enum C = {red, green};", 'var y in C\nrequire y != "red"', 1),
            ("predicate odd(var int: a) = a mod 2 = 1;", "var y in 1..9\nrequire odd(y)", 5),
            ("array[1..4] of var", "require q == [1, 2, 3, 4]", 1),
            ("var q[1..4] in 1..9", "require q == [1, 2, 3, 4]", 1),
        ]:
            with self.subTest(typed):
                cure = self.quoted(typed)[0]
                self.assertEqual(self.count(f"{cure}\n{rest}"), count)

    def test_a_cure_never_changes_the_meaning(self):
        self.assertEqual(self.quoted(GIVEN + "constraint x[0] <- x[1];"), ["require"])
        self.assertEqual(self.count(GIVEN + self.quoted(GIVEN + "var 0..1: y = x[0];")[-1]), 32)

    def test_global_constraints(self):
        def load(x, time):
            tasks = zip(x, [2, 1, 2], [2, 1, 2])
            return sum(need for start, span, need in tasks if start <= time < start + span)

        def apart(x, spans):
            return differ([start + k for start, span in zip(x, spans) for k in range(span)])

        for call, holds in {
            "cumulative(x, [2, 1, 2], [2, 1, 2], 3)":
                lambda x: all(load(x, time) <= 3 for time in range(6)),
            "disjunctive(x, [2, 1, 1])": lambda x: apart(x, [2, 1, 1]),
            "diffn(x, [0, 0, 1], [2, 1, 1], [1, 1, 1])": lambda x: apart(x[:2], [2, 1]),
            "alldifferent_except_0(x)": lambda x: differ([v for v in x if v]),
            "all_equal(x)": lambda x: len(set(x)) == 1,
            "increasing(x)": lambda x: list(x) == sorted(x),
            "decreasing(x)": lambda x: list(x) == sorted(x)[::-1],
            "strictly_increasing(x)": lambda x: x[0] < x[1] < x[2],
            "strictly_decreasing(x)": lambda x: x[0] > x[1] > x[2],
            "lex_less(x, [2, 1, 2])": lambda x: x < (2, 1, 2),
            "lex_lesseq(x, [2, 1, 2])": lambda x: x <= (2, 1, 2),
            "inverse(x, [1, 2, 0])": lambda x: x == (2, 0, 1),
            "table(x, d)": lambda x: list(x) in D,
            "member(x, 2)": lambda x: 2 in x,
            "element(x[0], w, x[1])": lambda x: x[:2] in [(0, 2), (1, 3)],
            "global_cardinality(x, [0, 1], [1, 2])": lambda x: sorted(x) == [0, 1, 1],
            "at_most(1, x, 2)": lambda x: x.count(2) <= 1,
            "at_least(2, x, 2)": lambda x: x.count(2) >= 2,
            "exactly(1, x, 2)": lambda x: x.count(2) == 1,
        }.items():
            with self.subTest(call):
                [definition] = self.quoted(f"{GIVEN}require {call}")
                count = self.count(f"{GIVEN}{definition}\nrequire {call}")
                self.assertEqual(count, brute_count(holds))
                cures = self.quoted(f"{GIVEN}constraint {call};")
                self.assertEqual(cures[-2:], [f"require {call}", definition])

    def test_a_filter_on_unknowns(self):
        def kept(x):
            return [W[i] + x[i] for i in A if x[i] > 1 or x[i] == 0]

        entries = "w[i] + x[i] for i in A\n  if x[i] > 1 or x[i] == 0"
        for typed, rest, holds in [
            (f"sum({entries})", " == 7", lambda x: sum(kept(x)) == 7),
            (f"sum([{entries}])", " == 7", lambda x: sum(kept(x)) == 7),
            (f"product({entries})", " == 1", lambda x: not kept(x)),
            (f"len([{entries}])", " == 2", lambda x: len(kept(x)) == 2),
            (f"count([{entries}], 5)", " == 2", lambda x: kept(x).count(5) == 2),
            (f"distinct({entries})", "", lambda x: differ(kept(x))),
            (f"max({entries})", " == 5 and x[0] != 1", lambda x: x[0] != 1 and max(kept(x)) == 5),
            (f"min({entries})", " == 5 and x[2] != 1", lambda x: x[2] != 1 and min(kept(x)) == 5),
            (f"all(5 == {entries})", "", lambda x: set(kept(x)) <= {5}),
            (f"any(5 == {entries})", "", lambda x: 5 in kept(x)),
            (f"[5 == {entries}]", "", lambda x: set(kept(x)) <= {5}),
        ]:
            with self.subTest(typed):
                [cure] = self.quoted(f"{GIVEN}require {typed}{rest}")
                self.assertEqual(self.count(f"{GIVEN}require {cure}{rest}"), brute_count(holds))
        head, rule = self.quoted(GIVEN + "for i in A if x[i] > 1 { require i == 0 }")
        self.assertEqual(self.count(f"{GIVEN}{head} {{ {rule} i == 0 }}"), 4 * 2 * 2)

    def test_layers_one_after_another(self):
        cells = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0), (0, 0, 1)]
        for picture in ['"""\n##\n##\n\n#.\n..\n"""', '"""\n  # #\n  # #\n  ---\n  # .\n"""',
                        '"##/##//#."', '"""\n##\n##\n\n#\n"""',
                        '"##/## | #./.."', '"""\n##\n##\n|\n#.\n"""']:
            with self.subTest(picture):
                said = self.run_on("count", f"lattice cubic\nboard {picture}\nvalues [0]").stderr
                cure = re.search(r'help: layers .*`(".*")`', said)[1]
                self.assertEqual(self.board(cure, "cubic"), cells)
        for typed in ['board "##" "#."', 'board """##"""\n"""#."""', 'board "##"\nboard "#."']:
            self.assert_error(f"lattice cubic\n{typed}\nvalues [0]", "side by side")

    def test_blank_lines_that_are_no_layers(self):
        for text in ['board """\n##\n\n##\n"""\nvalues [0]',
                     'lattice cubic\nboard """\n\n#|#\n\n#|#\n"""\nvalues [0]',
                     'lattice cubic\nboard box(5, 1, 1)\npieces """\nAAA\n\nBB.\n"""']:
            self.assertEqual(self.warnings(text), [])


class Accepted(LanguageTest):
    def test_a_loop_head_on_several_lines(self):
        for head in ["for i in A for j in A\n  if i < j {",
                     "for i in A  # rows\n\n  for j in A\n  if i < j\n{",
                     "for i, j in pairs(A)\n  if i != j\n  if true {"]:
            self.assertEqual(self.count(f"{GIVEN}{head}\n  require x[i] != x[j]\n}}"), 4 * 3 * 2)

    def test_an_if_after_a_loop_is_a_statement(self):
        for text, count in {"for i in A { require x[i] > 0 }\nif true { require x[0] > 2 }": 9,
                            "for i in A {\n  if i > 0 { require x[i] > 2 }\n}": 4}.items():
            self.assertEqual(self.count(GIVEN + text), count)

    def test_bare_words_in_a_list_of_runs(self):
        text = 'param month = "May"\nvar y in 1..len(month)\nrequire y > 1'
        for typed, lines in {
            "Jan,June": "Jan\t2\nJune\t3\n",
            "[Jan, June]": "Jan\t2\nJune\t3\n",
            "Jan": "Jan\t2\n",
            "New Year,3x3,12": "New Year\t7\n3x3\t2\n12\t1\n",
            "März,in": "März\t3\nin\t1\n",
        }.items():
            self.assertEqual(self.run_on("count", text, "--for", f"month={typed}").stdout, lines)
        for typed in ["Jan..Mar", '"Jan,Feb', "[Jan", "'Jan','Feb'"]:
            done = self.run_on("count", text, "--for", f"month={typed}")
            self.assertEqual((done.returncode, done.stdout), (2, ""))
