"""Links, regions and clues in the language. The random cross-check covers what they mean."""

from language import LanguageTest

SQUARE = "board box(2, 2)\nlinks 0..1"
SIDES = "board box(3, 2)\nlinks 0..1\ndef sides(c) = sum(among(shift(box(2, 2), c.x, c.y)))"


def ends(links):
    return f"[[c.pos for c in l.ends] for l in {links}]"


class Links(LanguageTest):
    def test_they_are_ordered_by_their_cells_and_count_once(self):
        self.assert_facts(
            f"{ends('links')} == [[A.pos, C.pos], [A.pos, D.pos], [B.pos, C.pos]]",
            f"{ends('touching(C)')} == [[A.pos, C.pos], [B.pos, C.pos]]",
            f"{ends('among([D, A, A, cell(9, 9)])')} == [[A.pos, D.pos]]",
            f"{ends('links - touching(A)')} == [[B.pos, C.pos]]",
            "len(touching(cell(5, 5))) == 0",
            "link(A, B) == 0 and link(A, cell(-1, 0)) == 0 and link(A, A) == 0",
            given='board "AB/CD"\nlinks [0] on [[D, A], [C, B], [A, D], [A, C]]',
        )

    def test_networks(self):
        # Of the 16 sets of sides of a square, only the two opposite pairs are apart.
        self.assert_counts(
            SQUARE,
            {
                "connected(links)": 14,
                "loop(links)": 1,
                "acyclic(links)": 15,
                "loop(links + links + [0])": 1,
                "connected([]) and acyclic([]) and not loop([])": 16,
            },
        )

    def test_a_link_is_drawn_if_it_is_not_0(self):
        self.assertEqual(self.count("board box(2, 2)\nlinks -1..1\nrequire loop(links)"), 2**4)

    def test_links_that_are_truth_values(self):
        given = 'board "AB/CD"\nlinks [false, true]'
        self.assert_counts(given, {"link(A, B) implies link(A, D)": 8, "any(links)": 15})

    def test_the_order_of_the_lines_is_free(self):
        lines = ["links 0..1", "var k in 0..1", "values 0..1"]
        for turn in range(3):
            text = "\n".join(["board box(2, 1)", *lines[turn:], *lines[:turn]])
            self.assertEqual(self.count(text + "\nrequire sum(board) + k == links[0]"), 4)

    def test_the_new_words_can_be_names(self):
        words = "links regions wrap draw on by value as between link loop ray among".split()
        text = f"var {', '.join(words)} in 0..1\nrequire {' + '.join(words)} == 1"
        self.assertEqual(self.count(text), len(words))

    def test_mistakes(self):
        self.assert_error("links 0..1", "needs the board")
        self.assert_errors(
            'board "AB/CD"',
            {
                "require loop(links)\nlinks 0..1": "none have been declared yet",
                'links ["a"]': "holds an integer",
                "links 0..1 on [[A, A]]": "cannot join A to itself",
                "links 0..1 on [[A, cell(2, 0)]]": "cell(2, 0), which is off the board",
                "links 0..1 on [A, B]": "expected a pair of cells",
                "links 0..1 on [[A, B, C]]": "expected a pair of cells",
                "helper links 0..1": "every unknown is a helper",
            },
        )
        self.assert_errors(
            SQUARE + "\nvar k in 0..3",
            {
                "links 0..2": "already has its links",
                "require connected(board)": "for cells, write `connected(cells, v)`",
                "require loop([touching(c) for c in board])": "`flatten`",
                "require loop([links[k]])": "only its value",
                "require loop(links + [1])": "expected a link in each entry",
                "require links[0] in links": "positions or about values",
                "require links[0].x == 0": "it has only `ends`",
                "require len(board[0].ends) == 2": "expected a link",
                "require links[0]": "expected a truth value, found a link",
                "require len(1..links[0]) == 1": "must be constant",
                'givens "1./.."': "givens CELLS by f",
            },
        )


class Regions(LanguageTest):
    def test_a_row_has_a_cut_for_each_set_of_gaps(self):
        self.assertEqual(self.count("board box(5, 1)\nregions"), 2**4)

    def test_a_border_cannot_end_inside_a_region(self):
        self.assertEqual(self.count("board box(2, 2)\nregions"), 2**4 - 4)

    def test_the_line_may_stand_anywhere(self):
        lines = ["board box(3, 1)", "values 1..3", "require [area(c) == c for c in board]"]
        for at in range(4):
            text = "\n".join(lines[:at] + ["regions by value"] + lines[at:])
            self.assertEqual(self.count(text), 3)  # 3 3 3, 1 2 2 and 2 2 1.

    def test_off_the_board(self):
        outside = "cell(2, 0)"
        rule = f"area({outside}) == 0 and area(board[0], [{outside}]) == 0"
        rule += f" and not together({outside}, {outside})"
        self.assert_counts("board box(2, 1)\nregions", {rule: 2})

    def test_mistakes(self):
        self.assert_error("regions", "need a board")
        self.assert_errors(
            "board box(2, 2)",
            {
                "regions\nregions by value": "only one `regions` line",
                "regions by value\nlinks 0..1": "holds no values",
                "regions by links\nvalues 0..1": "no links",
                "regions by colour": "expected `value` or `links`",
                'regions\npiece d "##" copies 2': "both regions and pieces",
                "values 0..1\nhelper regions by value": "put `helper` on the `values` line",
                "helper regions": "every unknown is a helper",
            },
        )


class Clues(LanguageTest):
    def test_0_counts_and_a_question_mark_does_not(self):
        for page, count in {"0.": 2**3, "?.": 2**7, "04": 0, ". 4": 2**3}.items():
            with self.subTest(page=page):
                self.assertEqual(self.count(f'{SIDES}\ngivens "{page}" by sides'), count)

    def test_they_may_lie_off_the_board_and_come_before_its_values(self):
        text = "board box(3, 1)\ndef total(c) = sum(ray(c, 1, 0))\n"
        text += 'givens shift("2", -1, 0) by total\nvalues 0..1'
        self.assertEqual((self.count(text), self.warnings(text)), (3, []))

    def test_a_mark_that_the_function_cannot_give(self):
        text = f'{SIDES}\ngivens ".5" by sides'
        self.assert_error(text, "never give 5", "0..4", line=4, column=10)
        self.assert_error(f'{SIDES}\ngivens "x." by sides', 'never give "x"')
        text = 'let known = ["a", "b", "c"]\ndef kind(c) = "a" if links[0] == 1 else "c"'
        self.assert_error(f'{SQUARE}\n{text}\ngivens "b." by kind', 'never give "b"')

    def test_by_needs_a_function_of_one_cell(self):
        self.assert_errors(
            SIDES + "\ndef both(a, b) = 1",
            {
                'givens "1." by both': "a `def` of one cell",
                'givens "1." by area': "def clue(c) = area(c)",
                'givens "1." by side': "did you mean `sides`",
                'givens "1." by 3': "the name of a function",
                "expect 3 by sides": "`by` goes with a picture",
            },
        )

    def verdicts(self, text):
        lines = self.run_on("test", text).stdout.splitlines()
        return [line.startswith("ok") for line in lines if ": expect " in line]

    def test_expect_by(self):
        text = f"{SIDES}\nrequire loop(links)\n"
        text += "".join(f'expect "{page}" by sides\n' for page in ("33", "41", "44", "9."))
        self.assertEqual(self.verdicts(text), [True, True, False, False])

    def test_expect_by_asks_for_a_best_solution(self):
        text = f"{SIDES}\nrequire loop(links)\nmaximise sum(links)\n"
        self.assertEqual(
            self.verdicts(text + 'expect "33" by sides\nexpect "41" by sides'), [True, False]
        )

    def test_expect_names_regions(self):
        text = "board box(3, 2)\nregions\nrequire [area(c) == 3 for c in board]\n"
        pages = {"aab/abb": True, "a.b/...": True, "a.b/..a": False, "aab/acc": False}
        text += "".join(f'expect "{page}"\n' for page in pages)
        self.assertEqual(self.verdicts(text), list(pages.values()))


class Rays(LanguageTest):
    def test_a_ray_ends_at_a_gap(self):
        self.assert_facts(
            "[c.x for c in ray(cell(-1, 0), 1, 0)] == [0, 1]",
            "[c.x for c in ray(cell(0, 0), 3, 0)] == [3]",
            "len(ray(cell(-2, 0), 1, 0)) == 0",
            "leading([true, true, false, true]) == 2 and leading([]) == 0",
            given='board "##.#"',
        )

    def test_mistakes(self):
        self.assert_errors(
            "board box(2, 2)\nvalues 0..2",
            {
                "require sum(ray(board[0], 0, 0)) == 1": "needs a direction",
                "require leading(board) == 1": "expected a truth value",
            },
        )
