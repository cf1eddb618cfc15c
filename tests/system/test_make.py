"""`pzl make`, on files as people write them. Brute forces judge what it makes."""

import re
from functools import cache
from itertools import permutations

from commands import CommandTest, saved_forms
from test_rule_files import fillomino, hashi, masyu, minesweeper, skyscrapers, slitherlink, tents

SMALL = """# A small sudoku.
use "std/sudoku.pzl" with box_width = 2, box_height = 2

givens \"""
  . . | . .
  . . | . .
  ----+----
  . . | . .
  . . | . .
\"""  # The clues.
expect 288
"""
TRAY = """board box(5, 3)
piece L "###/#.." copies 0..1
piece S "##./.##" copies 0..1
piece V "##/#." copies 0..1
piece I "###" copies 0..1
piece T "###/.#." copies 0..1
piece D "##" copies 0..1
piece o "#" copies 0..1
givens "...../...../....."
"""


@cache
def small_grids():
    grids = (sum(rows, ()) for rows in permutations(permutations("1234"), 4))
    units = [range(x, 16, 4) for x in range(4)] + [[k, k + 1, k + 4, k + 5] for k in (0, 2, 8, 10)]
    return [grid for grid in grids if all(len({grid[i] for i in unit}) == 4 for unit in units)]


def small_solutions(marks):
    return [grid for grid in small_grids() if all(m in (".", v) for m, v in zip(marks, grid))]


def pictures(text):
    return [long or short for long, short in re.findall(r'"""(.*?)"""|"([^"\n]*)"', text, re.S)]


def small_marks(text, which=1):
    return re.findall(r"[.\d]", pictures(text)[which])


def without(marks, places):
    return ["." if at in places else mark for at, mark in enumerate(marks)]


class Make(CommandTest):
    def make(self, text, *flags, seed=1, **options):
        return self.run_pzl("make", self.write("a.pzl", text), "--seed", seed, *flags, **options)

    def made(self, text, *flags, **options):
        """The new text, whose `expect` lines must pass."""
        made = self.make(text, *flags, **options).stdout
        self.run_pzl("test", self.write("b.pzl", made + "\nexpect 1\n"))
        return made

    def assert_minimal(self, marks, symmetric=False):
        self.assertEqual(len(small_solutions(marks)), 1, marks)
        for at in (at for at in range(16) if marks[at] != "."):
            self.assertTrue(not symmetric or marks[15 - at] != ".", marks)
            fewer = without(marks, {at, 15 - at} if symmetric else {at})
            self.assertGreater(len(small_solutions(fewer)), 1, marks)

    def test_only_the_picture_and_the_count_change(self):
        made = self.made(SMALL)
        self.assert_minimal(small_marks(made))
        blanked = made.replace(pictures(made)[1], re.sub(r"\d", ".", pictures(made)[1]))
        self.assertEqual(blanked, SMALL.replace("288", "1"))

    def test_a_seed_fixes_the_puzzles_on_any_threads(self):
        runs = [self.make(SMALL, "--count", 30, "--threads", n).stdout for n in (1, 3)]
        self.assertEqual(runs[0], runs[1])
        texts = [text.rstrip() for text in re.split(r"#### Puzzle \d+ of 30\n", runs[0])[1:]]
        self.assertEqual(len(set(texts)), 30)
        self.assertEqual(texts[0], self.make(SMALL).stdout.rstrip())
        self.assertNotEqual(texts[0], self.make(SMALL, seed=2).stdout.rstrip())
        for text in texts:
            self.assert_minimal(small_marks(text))

    def test_a_run_with_no_seed_names_its_own(self):
        done = self.run_pzl("make", "sudoku-6x6")
        again = self.run_pzl("make", "sudoku-6x6", "--seed", re.findall(r"\d+", done.stderr)[0])
        self.assertEqual(done.stdout, again.stdout)

    def test_symmetric_givens_go_in_pairs(self):
        for line in self.json("make", self.write("a.pzl", SMALL), "--symmetric", "--count", 10):
            marks = small_marks(line["text"])
            self.assert_minimal(marks, symmetric=True)
            self.assertEqual(line["givens"], 16 - marks.count("."))

    def test_every_form_of_picture_is_filled(self):
        rules = SMALL.split("\n")[1] + "\n"
        for lines in [
            'givens ""',
            'givens """\n"""',
            'givens "1"',
            'givens "1234000000000000"',
            'givens "11../..../..../...."',
            'givens """\n1\t\t\t2\n\t\t\t\n\t3\t\t\n\t\t\t4\n"""',
            'let page = "..../..../..../...."\nfor k in 1..2 { givens page }',
            'param page = ""\nif true { givens shift(page, 0, 0) }',
        ]:
            with self.subTest(lines):
                self.assert_minimal(small_marks(self.made(rules + lines)))
        self.assert_minimal(small_marks(self.made('givens ""\n' + rules), 0))

    def test_files_as_people_save_them(self):
        clean = self.make(SMALL).stdout.split()
        for name, saved in saved_forms(SMALL).items():
            with self.subTest(name):
                self.assertEqual(self.make(saved).stdout.split(), clean)

    def test_question_marks_say_where_givens_may_go(self):
        text = SMALL.split("\n")[1] + '\ngivens "????/????/??../??.."'
        for seed in range(5):
            marks = small_marks(self.made(text, seed=seed))
            self.assert_minimal(marks)
            self.assertEqual({marks[at] for at in (10, 11, 14, 15)}, {"."})

    def test_long_marks_get_room(self):
        for values in ("[-1, 7, 100]", '["red", "é", "蓝"]'):
            text = f'board box(3, 2)\nvalues {values}\ngivens ".../..."'
            marks = pictures(self.made(text))[-1].replace("/", " ").split()
            self.assertEqual(len(marks), 6)
            self.assertLessEqual(set(marks), set(re.findall(r'[^][, "]+', values)))

    def test_settings_are_written_into_the_file(self):
        text = 'param n = 3  # The side.\nuse "std/latin.pzl" with n = n\ngivens ""\n'
        made = self.made(text, "-D", "n=2 + 2")
        self.assertTrue(made.startswith("param n = 2 + 2  # The side.\n"))
        self.assertEqual(len(small_marks(made)), 16)
        self.write("other.pzl", 'use "std/latin.pzl"\ngivens ""\n')
        self.refused(["make", "other.pzl", "-D", "n=3"], "std/latin.pzl:4", "use ... with")

    def test_expect_lines_are_made_true(self):
        made = self.made(
            SMALL + "param boxed = false\nif boxed { require board[0] > 4 }\n"
            "def twice(c) = 2 * c\n"
            'expect "12../..../..../...4"\nexpect "2.../..../..../...." by twice\n'
            "expect 5 with boxed = true\nexpect some with boxed = true\nexpect some\n"
            'expect 7 up to symmetry\nexpect "1234341221434321" with boxed = false\n'
        )
        (grid,) = small_solutions(small_marks(made))
        self.assertEqual(small_marks(made, 2), without(grid, range(2, 15)))
        self.assertEqual(small_marks(made, 3)[0], str(2 * int(grid[0])))
        self.assertEqual(tuple(small_marks(made, 4)), grid)
        self.assertEqual(made.count("expect 0 with boxed = true"), 2)

    def test_a_line_that_cannot_be_restated_is_named(self):
        done = self.make(SMALL + 'let old = "1234341221434321"\nexpect old  # From a book.\n')
        self.assertIn("expect some  # From a book.", done.stdout)
        self.assertIn("line 13", done.stderr)

    def test_an_expected_cut_is_redrawn(self):
        text = 'board box(3, 2)\nregions\ndef size(c) = area(c)\ngivens "" by size\n'
        self.assertRegex(self.made(text + 'expect "aab/ccb"'), r'expect "[a-f]{3}/[a-f]{3}"')

    def test_genres_agree_with_brute_force(self):
        for genre, page, more in [
            (slitherlink, ".../.../...", {}),
            (masyu, "..../..../..../....", {}),
            (fillomino, ".../...", {}),
            (skyscrapers, "....../....../....../....../....../......", {}),
            (minesweeper, "..../..../....", {"mines": 3}),
            (tents, "...../..T../....T/.T.../.....", {}),
            (hashi, "2.3.2/...../2.3.2", {}),
        ]:
            text = f'use "std/{genre.__name__}.pzl" with page = "{page}"'
            text += "".join(f", {name} = {value}" for name, value in more.items())
            for seed in range(2):
                with self.subTest(text, seed=seed):
                    new = pictures(self.made(text, seed=seed))[1]
                    self.assertEqual(genre(new, **more), 1, new)
                    self.assertEqual(new.count("T"), page.count("T"))
                    gone = "?" if genre is hashi else "."
                    for given in re.finditer(r"[\dBW]", new):
                        fewer = new[: given.start()] + gone + new[given.end():]
                        self.assertGreater(genre(fewer, **more), 1, fewer)

    def test_clues_keep_to_a_margin(self):
        text = (
            "board box(3, 3)\nvalues 0..1\nrequire sum(board) == 2\n"
            "def total(c) = sum(ray(c, 0, 1) if c.y < 0 else ray(c, 1, 0))\n"
            'givens shift("..../..../..../....", -1, -1) by total\n'
        )
        for seed in range(4):
            page = pictures(self.made(text, seed=seed))[0]
            self.assertRegex(page, r"^\.[.\d]{3}(/[.\d]\.\.\.){3}$")

    def test_rules_that_read_the_picture_are_followed(self):
        text = (
            'let page = """..../..../...."""\nboard box(4, 3)\nvalues 0..1\n'
            "require sum(board) == 3\n"
            "for c in page { require c == 0 }\ndef near(c) = sum(around(c))\ngivens page by near\n"
        )
        for seed in range(3):
            new = pictures(self.made(text, seed=seed))[0]
            self.assertEqual(minesweeper(new, 3), 1)
            for given in re.finditer(r"\d", new):
                fewer = new[: given.start()] + "." + new[given.end():]
                self.assertGreater(minesweeper(fewer, 3), 1)

    def test_a_card_shows_whole_pieces(self):
        sizes = {"L": 4, "S": 4, "T": 4, "V": 3, "I": 3, "D": 2, "o": 1}
        packings = []
        for line in self.json("solve", self.write("a.pzl", TRAY), "--all")[1:-1]:
            owners = {c: p["piece"] for p in line["placements"] for c in p["cells"]}
            packings.append([owners[cell] for cell in range(15)])

        def count(card):
            return sum(all(m in (".", own) for m, own in zip(card, each)) for each in packings)

        for seed in range(4):
            card = pictures(self.made(TRAY, seed=seed))[-1].replace("/", "")
            self.assertEqual(count(card), 1)
            for piece in set(card) - {"."}:
                self.assertEqual(card.count(piece), sizes[piece])
                self.assertGreater(count(card.replace(piece, ".")), 1)
        self.refused(["make", "a.pzl", "--symmetric"], "--symmetric", "pieces")

    def test_grades_are_kept_in_range(self):
        def grade(text):
            return self.json("hint", self.write("c.pzl", text), "--all")[-1]["grade"]

        lines = self.json("make", "sudoku-6x6", "--count", 8, "--seed", 1, "--grade", "0..9999")
        self.assertEqual([line["grade"] for line in lines], [grade(x["text"]) for x in lines])
        top = max(line["grade"] for line in lines)
        made = self.run_pzl("make", "sudoku-6x6", "--seed", 2, "--grade", f"{top}..{top}")
        self.assertEqual(grade(made.stdout), top)
        text = 'board box(2, 1)\nvalues 1..2\ngivens ""'
        self.assertIn("9000..9999", self.make(text, "--grade", "9000..9999", code=1).stderr)

    def test_a_booklet_has_each_puzzle_and_its_answer(self):
        self.make('puzzle "<b>Mine</b>"\n' + SMALL, "--count", 3, "-o", "booklet.html")
        page = self.read("booklet.html")
        self.assertEqual(page.count("<svg"), 6)
        self.assertNotIn("<b>Mine", page)

    def test_it_says_when_there_are_no_more(self):
        text = 'board box(2, 1)\nvalues 1..2\nrequire distinct(board)\ngivens ".."\n'
        done = self.make(text, "--count", 5, "--json", code=1)
        pages = re.findall(r'givens \\"(..)', done.stdout)
        self.assertEqual(sorted(pages), [".1", ".2", "1.", "2."])
        self.assertIn("made 4 of 5", done.stderr)

    def test_it_says_why_it_cannot(self):
        board = "board box(2, 2)\nvalues 1..2\n"
        for lines, code, words in [
            ("", 2, 'givens ""'),
            ("givens paint([cell(0, 0)], [1])", 2, "nowhere to write"),
            ('givens ""\nminimise sum(board)', 2, "objective"),
            ('givens ""\nrequire distinct(board)', 1, "no solution"),
            ('givens ""\nvar spare in 1..2\nrequire spare > 0', 1, "as at spare"),
            ('let p = "../.."\ngivens p\nrequire len(picture(p)) < 2', 2, "cannot follow"),
        ]:
            with self.subTest(lines):
                self.write("new.pzl", "kept")
                done = self.make(board + lines, "-o", "new.pzl", code=code)
                self.assertIn(words, done.stderr)
                self.assertEqual(self.read("new.pzl"), "kept")

    def test_bad_flags_are_refused(self):
        self.write("a.pzl", SMALL)
        self.refused(["make", "a.pzl", "-o", "a.pzl"], "overwrite")
        self.refused(["make", "a.pzl", "--count", 2, "-o", "b.pzl"], "booklet")
        self.refused(["make", "a.pzl", "--count", 0], "--count")
        self.refused(["make", "a.pzl", "--grade", "5..2"], "--grade")
        self.refused(["make", self.write("a.dlx", "a\na\n")], "export --to pzl")

    def test_a_time_limit_keeps_what_was_made(self):
        flags = ["--count", 1000000, "--time-limit", 0.5, "-o", "some.txt"]
        done = self.run_pzl("make", "sudoku-6x6", *flags, code=3)
        made = int(re.findall(r"made (\d+) of", done.stderr)[0])
        self.assertEqual(self.read("some.txt").count("#### Puzzle"), made)
