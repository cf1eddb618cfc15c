"""Pictures, the functions on cells, and files as people save them."""

import unicodedata

from language import LanguageTest


def marks(picture):
    return f"[[c.x, c.y, c.z, c.mark] for c in {picture}]"


def names(lists):
    """The marks of lists of cells, each list followed by "/"."""
    return f'flatten([c.mark for c in part] + ["/"] for part in {lists})'


def spelt(text):
    return "[" + ", ".join(f'"{letter}"' for letter in text) + "]"


class Pictures(LanguageTest):
    def test_rows(self):
        corner = [(0, 0), (1, 0), (1, 1)]
        for picture in ['"##/.#"', '"# # / . #"', '"""##/.#"""', '"""\n   ##\n\n .#\n"""',
                        '"""\n+--+--+\n| # | # |\n=====\n| . | # |\n"""', '"# | # / . | #"']:
            self.assertEqual(self.board(picture), corner, picture)

    def test_a_slash_is_a_mark_if_there_are_line_ends(self):
        self.assert_facts('[c.mark for c in """\n a/b\n"""] == ["a", "/", "b"]')

    def test_layers(self):
        for picture in ['"ab|c/d.|e"', '"| a b | c | / | d . | e |"']:
            self.assert_facts(marks(f"picture({picture})") + ' == [[0, 0, 0, "a"], [1, 0, 0, "b"], '
                              '[0, 1, 0, "d"], [0, 0, 1, "c"], [0, 1, 1, "e"]]', given="lattice cubic")

    def test_marks(self):
        self.assert_facts('[c.mark for c in picture("12 -3 007 1a - . \u22124")] == [12, -3, 7, "1a", "-", -4]',
                          '[c.mark for c in picture("12|é")] == [1, 2, "é"]',
                          'len(picture("\u2764\ufe0f\U0001f7e5")) == 2', 'box(1, 1)[0].mark == ""')

    def test_spreadsheets(self):
        self.assertEqual(self.board('"""\n  \t10\t\t3\n  4\n  \t\t\t\n  \t\tx\t\n  """'),
                         [(1, 0), (3, 0), (0, 1), (2, 3)])
        self.assertEqual(self.board('"""\n\t\t1\t2\n\t3\n\t"""'), [(1, 0), (2, 0), (0, 1)])
        # With a dot, tabs are only white space.
        self.assertEqual(self.board('"""\n1\t\t2\n.\t3\n"""'), [(0, 0), (1, 0), (1, 1)])

    def test_positions_has_the_blanks_too(self):
        for picture, width, height in [('"a../..."', 3, 2), ('"""\n . .\n ---\n . .\n . .\n"""', 2, 3),
                                       ('"""\n1\t2\t\n3\n\t\t\n"""', 3, 3), ('"a.|.."', 4, 1), ('""', 0, 0)]:
            self.assert_facts(f'{marks(f"positions({picture})")} == {marks(f"box({width}, {height})")}')
        self.assert_facts(marks('positions("|a.|..|/|..|..|")') + " == " + marks("box(2, 2, 2)"), given="lattice cubic")
        self.assert_error('board positions(shift("a.", 1, 0))\nvalues [0]', "needs a picture", column=17)

    def test_parts_are_joined_and_of_one_mark(self):
        self.assert_facts('[[c.y * 4 + c.x for c in part] for part in parts(reverse(picture("abab/aaa./b.bb")))] == '
                          "[[0, 2, 4, 5, 6], [1], [3], [8], [10, 11]]", "len(parts([])) == 0")
        self.assert_facts('len(parts(".a/a.")) == 1', 'len(parts("a./.a")) == 2', given="lattice hex")

    def test_checked_blames_the_mark(self):
        self.assert_facts('len(checked("a.1", ["a", 1, 2])) == 2', "len(checked(box(2, 1), [])) == 2")
        self.assert_error('board checked("1.7", 1..3)\nvalues [0]', "7 at (2, 0)", "1, 2, 3", column=18)
        self.assert_error('board checked("a", [])\nvalues [0]', "no mark may stand", column=16)

    def test_the_odd_row_is_blamed(self):
        for rows, line in [("ab\nabc\nabc", 2), ("abc\nabc\nab", 4), ("abc\nab", 3), ("a b\nab\na b", 3)]:
            self.assert_error(f'board """\n{rows}\n"""\nvalues 0..1', "this row", line=line)
        self.assert_error('lattice cubic\nboard "ab|c/a|bc/ab|c"\nvalues 0..1', line=2, column=13)

    def test_only_marks_that_stand_once_are_names(self):
        self.assert_error('board "a a b if"\nvalues 0..1\nrequire a == b', "unknown name `a`")


class CellFunctions(LanguageTest):
    BOARD = 'board "ab.c/defg/hi.j"\nvalues [0]'

    def test_lists_of_the_board(self):
        expected = {
            "[board]": "abcdefghij/", "rows": "ab/c/defg/hi/j/", "columns": "adh/bei/cgj/f/",
            "lines(-1, 0)": "ba/c/gfed/ih/j/", "lines(1, 1)": "ae/bfj/c/di/g/h/",
            "blocks(2, 2)": "abde/cfg/hi/j/", "patches(2, 2)": "abde/dehi/", "patches(3, 1)": "def/efg/",
            "adjacent": "ab/ad/be/cg/de/dh/ef/ei/fg/gj/hi/", "[neighbours(e)]": "bdfi/",
            "[around(f)]": "bcegij/", "[around(cell(2, 0))]": "bcefg/", "[[cell(1, 2)]]": "i/",
            '[board - "##/##"]': "cfghij/",
        }
        self.assert_facts(*(f"{names(lists)} == {spelt(text)}" for lists, text in expected.items()),
                          given=self.BOARD)

    def test_the_first_mark_of_a_repeated_position_stays(self):
        self.assert_facts('cell(0, 0).mark == "a"', given='board picture("a") + picture("b")')

    def test_layers(self):
        self.assert_facts("len(blocks(2, 2)) == 3", "len(patches(1, 2)) == 6", "len(lines(0, 0, 1)) == 4",
                          "len(around(cell(0, 0, 1))) == 11", "cell(1, 0, 2).pos == [1, 0, 2]",
                          given="lattice cubic\nboard box(2, 2, 3)")

    def test_shapes(self):
        self.assert_facts(
            marks('shift("a", 2, -1)') + ' == [[2, -1, 0, "a"]]', 'inside(cell(1, 0), ".#")',
            'not inside(cell(0, 0), ".#")', 'at("1b", 1, 0) == "b"', 'at("1b", 5, 0) == ""',
            '[c.mark for c in paint("##", [3, "x"])] == [3, "x"]', "cell(3, 4).pos == [3, 4]",
            '[len(g) for g in groups("babb")] == [3, 1]', '[c.x for c in marked("1a1", 1)] == [0, 2]',
            'marked("1", "1") == []', "box(0, 3) == []")

    def test_poses(self):
        sets = {
            "pentominoes": {"F": ".##/##./.#.", "I": "#/#/#/#/#", "L": "#./#./#./##", "N": ".#/.#/##/#.",
                            "P": "##/##/#.", "T": "###/.#./.#.", "U": "#.#/###", "V": "#../#../###",
                            "W": "#../##./.##", "X": ".#./###/.#.", "Y": ".#/##/.#/.#", "Z": "##./.#./.##"},
            "tetrominoes": {"I": "#/#/#/#", "L": "#./#./##", "O": "##/##", "S": ".##/##.", "T": "###/.#."},
        }
        for name, poses in sets.items():
            self.assert_facts(
                f"[g[0].mark for g in groups({name})] == {spelt(poses)}",
                *(f'form(marked({name}, "{letter}")) == form(picture("{pose}"))' for letter, pose in poses.items()),
                given="def form(s) = [[c.x - s[0].x, c.y - s[0].y] for c in s]")

    def test_a_cell_stands_for_its_value(self):
        self.assert_counts('board "AB"\nvalues 1..3\nvar i in 0..2', {
            "A == B and i == 0": 3, "A.pos == B.pos": 0, "3 in board and i == 0": 5, "board[i] == 3": 6,
            'board[i].mark == "B"': 9, "inside(board[i], [A])": 9, "sum(neighbours(board[i])) == 1": 6})
        self.assert_error('board "AB"\nvalues 1..3\nrequire A in board', "inside(a, cells)")


class AsPeopleSaveThem(LanguageTest):
    CLEAN = ('puzzle "Café noir"\nboard """\n  é B\n  C .\n"""\nvalues 1..3\n'
             'givens """\n  . 2\n  . .\n"""\nrequire "thé": é - C == -1  # façade\n')

    def test_every_form_reads_the_same(self):
        text = self.CLEAN
        forms = {
            "byte-order mark": text.encode("utf-8-sig"), "CRLF": text.replace("\n", "\r\n"),
            "CR": text.replace("\n", "\r"), "UTF-16": text.replace("\n", "\r\n").encode("utf-16"),
            "UTF-16BE": ("\ufeff" + text).encode("utf-16-be"), "bare UTF-16LE": text.encode("utf-16-le"),
            "bare UTF-16BE": text.encode("utf-16-be"), "UTF-32": text.encode("utf-32"),
            "tabs": text.replace("  ", "\t").replace("é B", "é\tB"), "no-break": text.replace(" ", "\u00a0"),
            "trailing spaces": text.replace("\n", " \t\n"), "no last newline": text.rstrip(),
            "decomposed": unicodedata.normalize("NFD", text), "minus": text.replace("-", "\u2212"),
            "zero-width": text.replace("\n", "\u200b\n"),
        }
        clean = self.records(text)
        self.assertEqual(sorted(s["values"] for s in clean[1:-1]), [[1, 2, 2], [2, 2, 3]])
        for name, form in forms.items():
            with self.subTest(form=name):
                self.assertEqual(self.records(form), clean)

    def test_what_cannot_be_read_is_named(self):
        self.assert_error(self.CLEAN.encode("latin-1"), "UTF-8", line=1, column=12)
        self.assert_error(self.CLEAN.encode("utf-16")[:-1], "cut off")
        self.assert_error("\x1b[1mvar a in 1..2", "colour code")
        self.assert_error(b"var a in 1..2\n\0", "not a text file", line=2)
        self.assert_error("puzzle \u201cIt (#1\u201d\nvar a in 1..2", "curly quotes", line=1, column=8)
        self.assert_error('puzzle "It\u201d\nvar a in 1..2', "curly quote", line=1)
        self.assert_error("var a in \u20131..2", "typographic dash", column=10)
