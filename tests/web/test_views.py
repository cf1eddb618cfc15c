"""The editor, the verbs and the lessons, as a person uses them."""


from harness import ROOT
from playground import CONTROL, IDLE, PlaygroundTest
from test_tutorial import BLOCK, COMMAND, agrees

VIEWS = "solve play count atlas why model trace make draw test export gallery learn files".split()


class Editing(PlaygroundTest):
    def test_errors_show_in_place_and_the_solution_follows_the_text(self):
        self.page.load()
        self.page.shows("#tally", "208,008 solutions")
        self.page.write('var a in 1..3\nrequire "🧩": a > colour')
        self.assertEqual(self.page.shows(".cm-lintRange-error"), "colour")
        self.page.shows(".messages.bad", "unknown name `colour`")
        self.page.keys(*["Backspace"] * 6, "2")
        self.page.shows("#tally", "1 solution")
        self.assertIn(
            "a = 3",
            self.page.value("decodeURIComponent(document.querySelector('.drawing img').src)"),
        )
        self.page.wait("!document.querySelector('.cm-lintRange-error')")
        self.page.append(" and a < 2")
        self.page.shows("#tally", "no solution")

    def test_an_error_stays_marked_while_the_text_changes_elsewhere(self):
        self.page.load()
        self.page.write("var a in 1..3\nrequire a > colour\n")
        self.page.shows(".cm-lintRange-error", "colour")
        self.page.append("# more")
        self.page.wait("new Promise(done => setTimeout(done, 600, true))")  # Past the next check.
        self.assertEqual(self.page.each(".cm-lintRange-error"), ["colour"])

    def test_completion_hover_and_definition_work_by_keyboard(self):
        self.page.load()
        self.page.write("let limit = 6 * 7\nvar a in 1..")
        self.page.keys(*"lim")
        self.page.shows(".cm-completionLabel", "limit")
        self.page.wait(
            "new Promise(done => setTimeout(done, 150, true))"
        )  # The list ignores early keys.
        self.page.keys("ArrowDown", "Enter", "ArrowLeft", "F1")
        self.assertIn("42", self.page.shows(".meaning"))
        self.page.keys("F12")
        self.page.wait("document.querySelector('.cm-line').contains(getSelection().anchorNode)")
        self.page.write('use "std/sudoku.pzl"')
        self.page.keys("ArrowLeft", "ArrowLeft", "F12")
        self.page.shows("dialog[open] pre", "distinct")

    def test_params_have_controls_that_survive_a_reload(self):
        self.page.load("open=puzzle:panditah")
        self.page.shows("#params", "leading_zeros")
        self.page.click("[name=leading_zeros]")
        self.page.shows("#tally", "39,816 solutions")
        self.page.reload()
        self.page.shows("#tally", "39,816 solutions")
        self.page.push("Reset")
        self.page.shows("#tally", "208,008 solutions")

    def test_a_setting_goes_with_its_param(self):
        self.page.load("open=puzzle:queens")
        self.page.choose("n", "6")
        self.page.shows("#tally", "4 solutions")
        self.page.write("var a in 1..3")
        self.page.shows("#tally", "3 solutions")


class Verbs(PlaygroundTest):
    def test_a_long_count_shows_progress_and_stops(self):
        self.page.load("open=puzzle:queens&view=count")
        self.page.choose("n", "24")
        self.page.shows("#progress", "solution")
        self.page.push("Stop")
        self.page.shows("#view", "Stopped at")
        self.page.choose("n", "8")
        self.page.choose("Engine", "sat")
        self.page.shows("#command", "--engine sat")
        self.page.shows(".count .out", "92")

    def test_each_verb_shows_its_result(self):
        self.page.load("open=puzzle:queens")
        self.page.choose("n", "4")
        for view, text in [("why", "Several solutions"), ("model", "q"), ("test", "0 failed")]:
            self.page.push(view, "#tabs")
            self.page.shows(f".output.{view} .out", text)
        for view in ("atlas", "trace"):
            self.page.push(view, "#tabs")
            self.page.wait(
                f"document.querySelector('iframe')?.title == '{view.replace('trace', 'tree')}.html'"
            )
        self.page.choose("Show", "text")
        self.page.choose("Reasoning", "forward")
        self.page.shows("#command", "forward")
        self.page.shows(".output .out", "try q[")
        self.page.push("export", "#tabs")
        self.page.push("Run")
        self.page.push("Edit it")
        self.page.shows("#command", "exported.dlx")
        self.page.shows("#tally", "2 solutions")

    def test_a_made_puzzle_opens_and_has_one_solution(self):
        self.page.load("open=puzzle:sudoku&view=make")
        before = self.page.rules()
        self.page.keys("Enter", modifiers=CONTROL)
        self.page.push("Edit it")
        self.page.shows("#command", "solve made.pzl")
        self.page.shows("#tally", "1 solution")
        self.assertNotEqual(self.page.rules(), before)

    def test_the_gallery_finds_draws_and_opens(self):
        self.page.load("view=gallery")
        self.page.shows(".card")
        self.page.click(".gallery input")
        self.page.keys(*"masyu")
        self.page.shows(".card[data-name=masyu] img")
        self.page.keys("Tab", "Enter")
        self.page.shows("#tally", "1 solution")
        self.assertEqual(self.page.text("#name"), "masyu.pzl")

    def test_no_view_is_wider_than_a_phone(self):
        self.page.resize(360, 640)
        self.page.load("open=puzzle:killer-9x9")
        for view in VIEWS:
            self.page.go(f"view={view}")
            self.page.wait(f"document.querySelector('[data-view={view}] #view')?.innerText")
            self.page.push("Stop")
            spills = self.page.each("html, #view", "e.scrollWidth - e.clientWidth")
            self.assertEqual(spills, [0, 0], view)

    def test_tab_reaches_every_part_and_the_editor_does_not_trap_it(self):
        self.page.load("open=puzzle:queens")
        self.page.shows("#tally", "92")
        self.page.shows("#params", "Reset")
        reached = []
        while "Stop" not in reached and len(reached) < 60:
            self.page.keys("Tab")
            reached.append(
                self.page.value(
                    "document.activeElement.ariaLabel ?? document.activeElement.textContent"
                )
            )
        self.assertLessEqual(
            {*VIEWS, "New", "Open", "Save", "Link", "Rules", "Reset", "Stop"}, set(reached)
        )

    def test_the_first_load_is_under_three_megabytes(self):
        self.assertLess(self.page.first_load_bytes(), 3e6)


class Lessons(PlaygroundTest):
    def test_every_command_prints_what_the_manual_shows(self):
        for name in ("tutorial", "recipes"):
            blocks = BLOCK.findall((ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8"))
            shown = [
                pair
                for kind, _, body in blocks
                if kind == "console"
                for pair in COMMAND.findall(body)
            ]
            self.page.load(f"view=learn&page={name}")
            self.page.shows("form.command")
            self.assertEqual(
                self.page.each("form.command input", "e.value"), [line for line, _ in shown]
            )
            # Backwards, so that no command finds its input already written.
            for at, (line, output) in reversed(list(enumerate(shown))):
                with self.subTest(line):
                    form = f"document.querySelectorAll('form.command')[{at}]"
                    self.page.value(f"{form}.requestSubmit()")
                    self.page.wait(f"{IDLE} && {form}.matches('.ran')")
                    texts = self.page.value(
                        f"[...{form}.querySelectorAll('.out, .messages')].map(e => e.textContent)"
                    )
                    self.assertTrue(agrees(output, "".join(texts)), texts)

    def test_a_lesson_runs_the_readers_copy_of_its_file(self):
        self.page.load("view=learn")
        self.page.push("Edit", "[data-file='money.pzl']")
        self.page.shows("#name", "money.pzl")
        self.page.append("require S == 1")
        self.page.push("Run", "form.command")
        self.page.shows("form.ran", "no solution")

    def test_links_within_the_manual_keep_the_open_file(self):
        self.page.load("open=puzzle:queens&view=learn")
        self.page.shows(".manual a")
        self.page.click(".manual a[href*='page=language']")
        self.page.shows(".manual h1", "language")
        self.assertEqual(self.page.text("#name"), "queens.pzl")
