"""`pzl lsp`, driven as an editor would. In a text, `$` marks the position that is asked about."""

import io
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import CASES, PZL, ROOT, pzl
from lsp_client import URI, Editor, covered, framed, lines_of, position, read_message
from test_editors import VOCABULARY

ERROR, WARNING, NOTE = 1, 2, 3
START = "var a in 1..3\n"
SLOW = START + "for i in 1..100000 for j in 1..10000 { let k = i * j }\n"
BUNDLED = sorted([*ROOT.glob("std/*.pzl"), *ROOT.glob("puzzles/**/*.pzl")])
INITIALIZE, SHUTDOWN = {"id": 0, "method": "initialize"}, {"id": "last", "method": "shutdown"}
EXIT = {"method": "exit"}


def about(method, text=None, **more):
    document = {"uri": URI} if text is None else {"uri": URI, "text": text}
    return {"method": f"textDocument/{method}", "params": {"textDocument": document, **more}}


def serve(*messages):
    """The exit code and the answers, when all the input is there from the start."""
    with tempfile.TemporaryFile() as file:
        file.write(b"".join(m.encode() if isinstance(m, str) else framed(m) for m in messages))
        file.seek(0)
        done = subprocess.run([PZL, "lsp"], stdin=file, capture_output=True, timeout=300)
    assert done.stderr == b"", done.stderr
    answers = io.BytesIO(done.stdout)
    return done.returncode, list(iter(lambda: read_message(answers), None))


class Protocol(unittest.TestCase):
    def errors(self, *messages):
        status, answers = serve(INITIALIZE, *messages, SHUTDOWN, EXIT)
        self.assertEqual((status, answers[-1]["id"], answers[-1]["result"]), (0, "last", None))
        return [(answer["id"], answer["error"]["code"]) for answer in answers if "error" in answer]

    def test_the_exit_code_says_whether_it_was_shut_down(self):
        self.assertEqual(serve(INITIALIZE, SHUTDOWN)[0], 0)
        for messages in ([], [EXIT], [INITIALIZE], [INITIALIZE, EXIT, SHUTDOWN]):
            self.assertEqual(serve(*messages)[0], 1, messages)
        self.assertEqual(serve(INITIALIZE, "Content-Length: 99999999999\r\n\r\n{")[0], 1)

    def test_it_serves_only_between_initialize_and_shutdown(self):
        ask, bad = {"id": 1, "method": "pzl/source"}, about("didOpen", "(")
        _, answers = serve(ask, bad, INITIALIZE, INITIALIZE, SHUTDOWN, bad, ask)
        codes = [answer.get("error", {}).get("code") for answer in answers]
        self.assertEqual(codes, [-32002, None, -32600, None, -32600])

    def test_what_is_no_request_gets_its_error(self):
        for message, error in (
            (b"{", (None, -32700)),
            (b"[" * 100000, (None, -32700)),
            ("Content-Length: many\r\n\r\n{}", (None, -32700)),
            (b"[]", (None, -32600)),
            (b'{"id": 3, "method": "shutdown"}', (3, -32600)),
            ({"id": 3, "method": 5}, (3, -32600)),
            ({"id": [], "method": "shutdown"}, (None, -32600)),
            ({"id": "x", "method": "textDocument/rename"}, ("x", -32601)),
            ({"id": -4, "method": "textDocument/hover", "params": 7}, (-4, -32602)),
            ({"id": 4, "method": "pzl/source", "params": {"uri": "pzl:/no.pzl"}}, (4, -32602)),
        ):
            self.assertEqual(self.errors(message), [error], str(message)[:60])

    def test_notifications_and_responses_get_no_reply(self):
        quiet = [{"method": "$/what"}, {"id": 1, "result": None}]
        self.assertEqual(self.errors(*quiet, about("didChange"), about("didOpen")), [])

    def test_a_position_must_be_on_a_line_of_an_open_document(self):
        def hover(line, character):
            return {"id": line, **about("hover", position={"line": line, "character": character})}

        asks = [hover(0, 0), about("didOpen", START), hover(1, 10**15), hover(2, 0), hover(-1, 0)]
        self.assertEqual(self.errors(*asks), [(0, -32602), (2, -32602), (-1, -32602)])

    def test_headers_may_be_in_any_case_and_order(self):
        body = '{"jsonrpc":"2.0","id":1,"method":"no"}'
        header = f"content-length:{len(body)}\r\nContent-Type: application/json\r\n\r\n"
        self.assertEqual(self.errors(header + body), [(1, -32601)])

    def test_versions_that_were_replaced_while_they_waited_are_not_loaded(self):
        changes = [about("didChange", contentChanges=[{"text": SLOW + str(n)}]) for n in range(500)]
        last = about("didChange", contentChanges=[{"text": START + "require b"}])
        _, (_, published) = serve(INITIALIZE, about("didOpen", SLOW), *changes, last)
        self.assertIn("unknown name `b`", published["params"]["diagnostics"][0]["message"])


class Editing(unittest.TestCase):
    def setUp(self):
        self.editor = Editor(self)

    def faults(self, text, uri=URI):
        """Each as its line, from 0, and the text that it marks."""
        found = self.editor.put(text, uri)
        return [(one["range"]["start"]["line"], covered(text, one["range"])) for one in found]

    def words(self, marked, uri=URI, **more):
        return {item["label"] for item in self.editor.at("completion", marked, uri, **more)}

    def hover(self, marked, uri=URI):
        answer = self.editor.at("hover", marked, uri)
        self.assertEqual(answer and answer["contents"]["kind"], answer and "plaintext")
        return answer and answer["contents"]["value"]

    def assert_leads(self, marked):
        """From `$` to `@`, or nowhere if there is none."""
        answer = self.editor.at("definition", marked.replace("@", ""))
        text = marked.replace("$", "")
        expected = position(text, text.index("@")) if "@" in text else None
        self.assertEqual(answer and answer["range"]["start"], expected, marked)

    def folder(self):
        folder = tempfile.TemporaryDirectory(prefix="é %41 ")
        self.addCleanup(folder.cleanup)
        return Path(folder.name).resolve()


class Diagnostics(Editing):
    def test_they_are_those_of_the_command(self):
        paths = sorted((CASES / "bad").glob("*.pzl"))
        self.assertGreater(len(paths), 20)
        for path in paths:
            told = re.findall(r":(\d+):(\d+): error: (.*)", pzl("model", path).stderr)
            shown = [
                (str(start["line"] + 1), str(start["character"] + 1), one["message"].split("\n")[0])
                for one in self.editor.put(path.read_text(), path.as_uri())
                for start in [one["range"]["start"]]
            ]
            self.assertTrue(told)
            self.assertEqual(shown, told, path.name)
            self.editor.close(path.as_uri())

    def test_a_warning_has_its_cure_and_goes_when_it_is_mended(self):
        (warning,) = self.editor.put("var a, b, c in 1..3\nrequire a != b != c")
        self.assertEqual(warning["severity"], WARNING)
        self.assertIn("\nhelp: ", warning["message"])
        self.assertEqual(self.editor.put("var a, b, c in 1..3\nrequire distinct([a, b, c])"), [])

    def test_what_is_left_open_is_marked_once_and_hides_no_other_error(self):
        for middle, line, marked in (
            ("require sum([a, 1) > 1", 1, "["),
            ("require abs(abs(a > 1", 1, "("),
            ("let t = [\n  1,\n2,\nrequire t[a] > 1", 1, "["),
            ("require a > 1)", 1, ")"),
            ("}", 1, "}"),
            ('require abs("a) > 1', 1, '"a) > 1'),
            ('for i in 1..2 { require "i: a > i }', 1, '"i: a > i }'),
            ('require f"{a": a > 1', 1, "{"),
            ("for i in 1..2 { require abs(a > i }", 1, "("),
            ("for i in abs(1..2 {\n  require a > i\n}", 1, "("),
            ("for i in 1..2 {\n  require a > i", 1, "{"),
            ("for i in 1..2 {\n  if i > 1 {\n    require a > i\n  require a > i\n}", 2, "{"),
            ('let p = """\n  12\n  (#', 1, '"""'),
            ('let p = """\n  12\nlet q = """\n  34\n"""', 1, '"""'),
        ):
            text = f"{START}{middle}\nrequire oops\n"
            last = (text.count("\n") - 1, "oops")
            self.assertEqual(self.faults(text), [(line, marked), last], text)

    def test_several_things_may_be_open(self):
        self.assertEqual(self.faults(START + "require (a\n" * 3), [(1, "("), (2, "("), (3, "(")])
        self.assertEqual(len(self.faults(START + "require (a\n" * 1000)), 20)

    def test_positions_count_utf16_units_of_the_text_as_typed(self):
        oddities = ["😀𝑥", "e\u0301", "\u1112\u1161\u11ab", "\ufeff", "e\ufeff\u0301", "\u0958"]
        for odd in [*oddities, "\t", "\u212b", "\u00a0\u200b", "👩\u200d👩", "\ud83d"]:
            for end in ("\n", "\r\n", "\r", "\u2028", "\x85"):
                text = f'\ufefflet s = "{odd}"; show one # {odd}{end}let t = "{odd}"; show two'
                self.assertEqual([marked for _, marked in self.faults(text)], ["one", "two"])
                self.assert_leads(f'let s = "{odd}"; let @n = 1{end}let t = ["{odd}", $n]')
        self.assertEqual(self.faults("require e\u0301𝑥 + 1"), [(0, "e\u0301𝑥")])
        self.assert_leads("let @e\u0301 = 1; let b = $\u00e9")

    def test_a_slow_file_is_checked_as_far_as_there_is_time(self):
        error, note = self.editor.put("require oops\n" + SLOW)
        self.assertEqual((error["severity"], note["severity"]), (ERROR, NOTE))
        self.assertEqual(note["range"]["start"]["line"], 2)
        self.assertIn("i = 1", self.hover("require oops\n" + SLOW.replace("for i", "for $i")))

    def test_files_of_rules_have_no_false_errors(self):
        for path in ROOT.glob("std/*.pzl"):
            found = self.editor.put(path.read_text())
            self.assertLessEqual({one["severity"] for one in found}, {NOTE}, path.name)
        self.assertEqual(self.editor.put("def double(n) = 2 * n"), [])
        form = 'param p = ""\nlet q = p\nlet n = 1 / len(q)\nshow 1 / 0\nshow [p, oops]'
        for text, first in ((form, NOTE), (form + "\nexpect 1", ERROR)):
            found = self.editor.put(text)
            self.assertEqual([one["severity"] for one in found], [first, ERROR, ERROR])


class UsedFiles(Editing):
    def test_a_fault_shows_on_the_use_line_and_follows_the_open_text(self):
        rules = self.folder() / "rules.pzl"
        main = (rules.parent / "main.pzl").as_uri()
        text = START + 'use "rules.pzl"\nrequire a < top\n'
        self.assertEqual(self.faults(text, main), [(1, '"rules.pzl"')])
        for saved, encoding in (("let top = oops", "utf-8-sig"), ("let top = (1 2)", "utf-16")):
            rules.write_text(saved, encoding)
            self.editor.tell("workspace/didChangeWatchedFiles", changes=[])
            self.assertEqual(self.faults(text, main), [(1, 'use "rules.pzl"')])
            (related,) = self.editor.diagnostics[main][0]["relatedInformation"]
            self.assertEqual(related["location"]["uri"], rules.as_uri())
            self.assertIn(covered(saved, related["location"]["range"]), ("oops", "2"))
        self.editor.put("let top = 3", rules.as_uri())
        self.assertEqual(self.editor.diagnostics[main], [])
        self.editor.close(rules.as_uri())
        self.editor.wait_for(lambda message: message["params"]["diagnostics"])

    def test_rules_are_checked_as_an_open_document_uses_them(self):
        rules, main = "file:///no/rules.pzl", "file:///no/main.pzl"
        self.assertEqual(self.faults("param k = 1\nrequire a > k", rules), [(1, "a")])
        self.editor.put(START + 'use "rules.pzl" with k = 2', main)
        self.assertEqual(self.editor.diagnostics, {rules: [], main: []})
        self.assertIn("k = 2", self.hover("param k = 1\nrequire a > $k", rules))
        found = self.editor.at("definition", "param k = 1\nrequire $a > k", rules)
        self.assertEqual(found["uri"], main)

    def test_a_definition_may_lie_in_a_saved_or_a_bundled_file(self):
        folder = self.folder()
        (folder / "r 1.pzl").write_text('use "main.pzl"\nuse "std/killer.pzl"\nlet top = 3')
        main = (folder / "main.pzl").as_uri()
        for marked in ('use "r 1.pzl"\nshow $top', 'use f"r {1}.pzl"\nshow $top', 'use "r$ 1.pzl"'):
            found = self.editor.at("definition", marked, main)
            self.assertEqual(found["uri"], (folder / "r 1.pzl").as_uri())
        self.assertIn("top", self.words('use f"r {1}.pzl"\nshow $', main))
        found = self.editor.at("definition", 'use "r 1.pzl"\nshow box_$height', main)
        self.assertEqual(found["uri"], "pzl:/std/sudoku.pzl")
        text = self.editor.ask("pzl/source", uri=found["uri"])
        self.assertEqual(text, (ROOT / "std/sudoku.pzl").read_text())
        self.assertEqual(covered(text, found["range"]), "box_height")

    def test_params_are_those_of_the_last_load_that_reached_them(self):
        def params(text):
            self.editor.put(text)
            return self.editor.ask("pzl/params", textDocument={"uri": URI})

        n, s = {"name": "n", "text": "6", "json": "6"}, {"name": "s", "text": "a", "json": '"a"'}
        self.assertEqual(params("param"), [])
        self.assertEqual(params('param n = 2 * 3\nparam s = "a"'), [n, s])
        self.assertEqual(params('param n = (\nparam s = "a"'), [n, s])
        self.assertEqual(params('param s = "a"\nrequire ('), [s])


class Completion(Editing):
    def test_each_place_has_its_own_words(self):
        operators = VOCABULARY["ReservedWords"] - {"true", "false"}
        for marked, expected in (
            ("$", VOCABULARY["StatementWords"] | {"for", "if", "else"}),
            ("show $", {"not", "true", "false"} | VOCABULARY["BuiltinFunctions"]
             | VOCABULARY["BuiltinLists"]),
            ("show rows[0][0].$", VOCABULARY["CellFields"]),
            ("lattice $", VOCABULARY["BuiltinLattices"]),
            ("lattice mine {\n  $\n}", VOCABULARY["LatticeWords"]),
            ("up to $", {"none", "rotation", "symmetry"}),
            ("regions by $", {"value", "links"}),
            ('piece I "##" $', operators | {"copies", "fixed", "onesided", "reversible"}),
            ('use "std/killer.pzl" with rooms = "", $',
             {"rooms", "page", "box_width", "box_height"}),
            ("param n = 1; let m = 2\nexpect 1 with $", {"n"}),
            ("let $", set()),
            ("show 1 # a$", set()),
            ('show "a$"', set()),
            ("show 1.$", set()),
        ):
            self.assertEqual(self.words(marked), expected, marked)
        self.assertEqual(self.words("show a..$", context={"triggerKind": 2}), set())

    def test_it_offers_the_names_in_scope(self):
        built_in = self.words("show $")
        for marked, expected in (
            ("let a = 1\nlet b = $\nlet c = 1", "a"),
            ("var a, b[2] in 1..2\nhelper var c in 1..2\nshow f\"{$}\"", "a b c"),
            ("for i, j in [] for k in $ { let m = 1 }", "i j"),
            ("if true { let a = 1 }\nfor i in [] {\n  let b = 1\n  show $\nlet c = 1", "i b"),
            ("def f(p, q) = p\ndef g(r) = sum($\nlet z = 1", "f r"),
            ("show sum($ for i in [j for j in []] for k in []", "i k"),
            ("show [i for i in []] + $", ""),
            ("let a = 1 +\nlet b = 2\nshow $", "a b"),
            ('board "AB/CC"\nshow $', "A B"),
            ('use "std/killer.pzl" with page = (\nshow $', "rooms page box_width box_height"),
            ("lattice l {\n  turn [$]\n  axes u, v\n}", "u v flavour"),
        ):
            self.assertEqual(self.words(marked) - built_in, set(expected.split()), marked)

    def test_a_path_replaces_what_is_typed_of_it(self):
        self.editor.put("", "file:///sub/b.pzl")
        paths = {f"std/{path.name}" for path in ROOT.glob("std/*.pzl")} | {"sub/b.pzl"}
        for marked, typed in (('use "std/s$', "std/s"), ('use "st$d" with n = 1', "std")):
            items = self.editor.at("completion", marked)
            self.assertEqual({item["textEdit"]["newText"] for item in items}, paths)
            self.assertEqual(covered(marked.replace("$", ""), items[0]["textEdit"]["range"]), typed)


class Hover(Editing):
    def test_every_word_of_the_language_has_a_meaning_and_a_form_from_the_manual(self):
        manual = (ROOT / "docs/language.md").read_text().replace("\\|", "|")
        places = {
            "ReservedWords": ["show a $%s b"],
            "StatementWords": ["$%s"],
            "ClauseWords": [
                f"{before} $%s"
                for before in ("expect", "expect 1", "up", "up to", "up to none", "regions by")
                + ("pieces p", "pieces p copies", "links a", "draw a")
            ],
            "LatticeWords": ["lattice l { $%s }"],
            "BuiltinFunctions": ["show $%s()"],
            "BuiltinLists": ["show $%s"],
            "CellFields": ["show c.$%s"],
            "BuiltinLattices": ["lattice $%s"],
        }
        for kind, words in VOCABULARY.items():
            for word in words:
                told = next(filter(None, (self.hover(place % word) for place in places[kind])), "")
                self.assertRegex(told, rf"\b{word}\b(.|\n)*\n\n[A-Z`].*\.$")
                for form in told.split("\n\n")[0].split("\n"):
                    self.assertTrue(form in manual, form)
        styles = re.findall(r"k(?:Grid|Style)Words =(.*?);",
                            (ROOT / "dsl/statements/drawing.cpp").read_text(), re.S)
        self.assertEqual(len(styles), 2)
        for word in re.findall(r'"(\w+)"', " ".join(styles)):
            self.assertTrue(self.hover(f"draw a as ${word}"), word)

    def test_a_name_shows_what_it_stands_for(self):
        for marked, expected in (
            ("param n = 3\nlet m = n ** 2 / 2\nshow ($m", "let m = 9/2\n\na fraction"),
            ('# Far.\n\n# Near.\nparam $s = "#" # Beside.',
             'param s = "#"\n\na string\n\nNear.\nBeside.'),
            ("show 1 # Not its own.\n# Twice\n#  n.\ndef f(n) = 2 * n\nshow $f(1)",
             "def f(n)\n\nTwice\n n."),
            ("def f(n) = $n\nshow f(1) + f(1) + f(7)", "def f(n)\n\nn = 1, 7"),
            ("for i in 1..9 { show $i }", "for i in 1..9\n\ni = 1, 2, 3, 4, 5, ..."),
            ("var p, $q[2][3] in 1..2", "var p, q[2][3] in 1..2\n\n6 unknowns, each one of [1, 2]"),
            (START + "let $b = a + 1", "let b\n\na number that depends on unknowns"),
            ("let sum = 1\nshow $sum", "let sum = 1\n\na number"),
            ("if false { let $a = 1 }", "let a"),
            ('board "A$B"', "B = cell(1, 0)\n\nA cell of the board, named by its mark."),
            ("show $oops", None),
        ):
            self.assertEqual(self.hover(marked), expected)
        self.assertIn("A Latin square", self.hover('use "std/$latin.pzl"'))

    def test_long_values_are_cut_short(self):
        for value in ("1..100000", "7 ** 5000", '"' + "é" * 5000 + '"', "[[1..999] * 9] * 9"):
            self.assertRegex(self.hover("let $a = " + value), r"^let a = .{10,250}\n\n.{5,30}$")

    def test_the_users_text_stays_text_in_markdown(self):
        editor = Editor(self, {"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
        contents = editor.at("hover", "# ```\n# <b>![a](b)\x07\ndef $f() = 1")["contents"]
        self.assertEqual(contents["kind"], "markdown")
        self.assertRegex(contents["value"], r"\n(````+)text\n```\n<b>!\[a\]\(b\)[^\x07]+\n\1$")


class Definition(Editing):
    def test_it_follows_the_scopes(self):
        for marked in (
            "let @a = 1\nif true { let a = $a }",
            "let a = 1\nif true { let @a = 2; show $a }",
            "let @a = 1\nif true { let a = 2 } else { show $a }",
            "let a = 1\ndef f(@a) = a$",
            "let @a = 1\ndef f(a) = a\nshow $a",
            "let @a = [1]\nshow [a for a in $a]",
            "show [[$a for @a in [1]] for a in [2]]",
            "show [[a for a in $a] for @a in [[2]]]",
            "for a in [[1]]\n    for @a in a\n    if $a > 0 { }",
            "for @a in [1] {\n  show abs($a\n}",
            'board "A@B"\nshow $B',
            "def @f(c) = c\ngivens p by $f",
            'param @n = 3\nuse "std/latin.pzl" with n = n\nshow $n',
            "param @n = 3\nexpect 1 with $n = 2",
            "let @best = 3\nexpect $best",
            "let @n = 3\nexpect best $n",
            "let @copies = 3\ntiles 1..2 copies $copies",
            "lattice @l { axes x, y }\nlattice $l",
            "let copies = 3\ntiles 1..2 $copies copies",
            "let x = 1\nshow c.$x",
            'let L = 1\npiece $L "#"',
            "show $a\nlet a = 1",
            "def f(a) = $f(a)",
        ):
            self.assert_leads(marked)

    def test_a_name_that_the_loader_knows_is_known_here(self):
        asked = 0
        for path in ROOT.glob("std/*.pzl"):
            text = path.read_text()
            code = re.sub(r'(?s)""".*?"""|f?"[^"]*"|#[^\n]*', lambda m: " " * len(m[0]), text)
            for word in re.finditer(r"(?<!piece )\b[^\W\d]\w*", code):
                marked = text[: word.start()] + "$" + text[word.start():]
                self.assertRegex(self.hover(marked) or "", rf"\b{word[0]}\b", marked)
                asked += 1
        self.assertGreater(asked, 1000)


class AnyText(Editing):
    def test_every_answer_is_well_formed_and_lies_within_its_text(self):
        chance = random.Random(1)
        bits = [*'()[]{}".,;=#\n\r\t\0\ufeff\u0301😀\u2028', '"""', 'f"{', " for x in ", "\nuse "]
        answered = set()
        for _ in range(150):
            # Small numbers keep every load short.
            text = re.sub(r"\d\d+|[5-9]", "4", chance.choice(BUNDLED).read_text())
            text = text[: chance.randrange(2 * len(text))]
            for _ in range(chance.randrange(5)):
                at = chance.randrange(len(text) + 1)
                text = text[:at] + chance.choice(bits) + text[at + chance.choice([0, 0, 1, 9]):]
            self.check_ranges(self.editor.put(text), text)
            lines = lines_of(text)
            for feature in ("completion", *["hover", "definition"] * 4):
                line = chance.randrange(len(lines))
                place = {"line": line, "character": chance.randrange(len(lines[line]) + 3)}
                answer = self.editor.ask(
                    f"textDocument/{feature}", textDocument={"uri": URI}, position=place
                )
                self.check_ranges(answer, text)
                answered |= {feature} if answer else set()
        self.assertEqual(len(answered), 3)

    def check_ranges(self, answer, text):
        if isinstance(answer, dict):
            if answer.get("uri", URI) != URI:
                text = self.editor.ask("pzl/source", uri=answer["uri"])
            if "range" in answer:
                covered(text, answer["range"])
            answer = list(answer.values())
        for part in answer if isinstance(answer, list) else []:
            self.check_ranges(part, text)
