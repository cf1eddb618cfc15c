"""Work is never lost, and other people's text stays text."""

import base64
import gzip
import json
import tempfile
import time
import zlib
from pathlib import Path

from harness import CASES
from playground import IDLE, PlaygroundTest

MINE = "var a, b in 1..4\nrequire a < b\n"
MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"


def link(**fields):
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(fields).encode()))
    return "open=link:" + packed.decode().rstrip("=")


class Keeping(PlaygroundTest):
    def setUp(self):
        super().setUp()
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start_mine(self):
        self.page.load()
        self.page.push("New")
        self.page.shows("#name", "mine.pzl")
        self.page.write(MINE)
        self.page.shows("#tally", "6 solutions")

    def test_work_survives_a_reload_and_a_new_visit(self):
        self.start_mine()
        self.page.append("# the last key")
        for come_back in (self.page.reload, self.page.load):
            come_back()
            self.assertEqual(self.page.rules(), MINE + "# the last key")

    def test_editing_a_bundled_puzzle_makes_a_copy_each_time(self):
        for name in ("queens.pzl", "queens-2.pzl"):
            self.page.load("open=puzzle:queens")
            self.page.append(f"# {name}")
            self.page.shows("#name", name)
        endings = {name: text.split("\n")[-1] for name, text in self.page.own_files().items()}
        self.assertEqual(endings, {"queens.pzl": "# queens.pzl", "queens-2.pzl": "# queens-2.pzl"})

    def test_two_tabs_follow_each_other(self):
        self.start_mine()
        first = self.page.new_tab()
        self.page.load("open=file:mine.pzl")
        self.page.append("# second\n")
        self.page.close_tab(first)
        self.page.shows(".cm-content", "# second")
        self.page.append("# first")
        self.assertEqual(self.page.own_files(), {"mine.pzl": MINE + "# second\n# first"})

    def test_a_tab_that_missed_a_change_keeps_both_versions(self):
        self.start_mine()
        # A tab's own writes raise no event, so this is what a frozen tab wakes to.
        self.page.value(
            "localStorage['pzl-1:file:mine.pzl'] ="
            "JSON.stringify({...JSON.parse(localStorage['pzl-1:file:mine.pzl']), text: 'theirs'})"
        )
        self.page.append("# ours")
        self.page.shows("#notice", "mine-2.pzl")
        self.assertEqual(
            self.page.own_files(), {"mine.pzl": "theirs", "mine-2.pzl": MINE + "# ours"}
        )

    def test_a_full_store_is_reported_and_the_work_stays_in_the_tab(self):
        self.start_mine()
        self.page.value(
            "for (let size = 1 << 22; size >= 1; size /= 2)"
            "  try { localStorage['filler' + size] = 'x'.repeat(size) } catch {}"
        )
        self.page.append("#" * 200)
        self.page.shows("#notice", "no room")
        self.page.go("open=puzzle:queens")
        self.page.shows("#name", "queens")
        self.page.go("open=file:mine.pzl")
        self.page.shows(".cm-content", "#" * 200)
        self.page.value("localStorage.clear()")
        self.page.append("!")
        self.assertEqual(self.page.own_files(), {"mine.pzl": MINE + "#" * 200 + "!"})

    def test_work_survives_crashed_workers(self):
        self.page.load()
        spy = "window.workers = []; Worker = class extends Worker {"
        spy += "constructor(...all) { super(...all); workers.push(this) } }"
        added = self.page.call("Page.addScriptToEvaluateOnNewDocument", source=spy)
        self.addCleanup(self.page.call, "Page.removeScriptToEvaluateOnNewDocument", **added)
        self.start_mine()
        self.page.append(
            "var q[40] in 0..39\nrequire distinct([q[i] * i % 41 + q[i] for i in 0..39])"
        )
        self.page.push("count", "#tabs")
        self.page.wait(f"!({IDLE})")
        self.page.value("workers.forEach(w => (w.terminate(), w.onerror(new ErrorEvent('error'))))")
        self.page.shows("#view", "crashed")
        self.assertIn("distinct", self.page.own_files()["mine.pzl"])
        self.page.write(MINE + "require b == 4")
        self.page.shows(".count .out", "3")
        self.page.append(" +")
        self.page.shows(".cm-lint-marker-error")

    def test_a_run_that_ended_the_tab_is_not_started_again(self):
        self.page.load("open=puzzle:queens&view=count")
        self.page.choose("n", "24")
        self.page.shows("#command", "n=24")
        self.page.reload()
        self.page.shows("#command", "n=24")
        # A tab that dies gets no pagehide, so this puts back what the run had stored.
        self.page.value(
            "{ const before = {...sessionStorage};"
            "addEventListener('pagehide', () => Object.assign(sessionStorage, before)) }"
        )
        self.page.reload()
        self.page.shows("#notice", "last run")
        self.assertEqual(self.page.text("#command"), "")
        self.assertIn("var q[n]", self.page.rules())

    def test_a_file_that_overflows_the_stack_is_named_and_kept(self):
        self.start_mine()
        deep = f"var a in 0..1\nrequire {'(' * 5000}a{')' * 5000} == 1"
        self.page.write(deep)
        self.assertRegex(self.page.shows(".messages.bad"), "nests too deeply|limit")
        self.assertEqual(self.page.own_files(), {"mine.pzl": deep})
        self.page.write("var a in 1..5")
        self.page.shows("#tally", "5 solutions")

    def test_a_link_carries_params_and_used_files_and_replaces_nothing(self):
        (self.folder / "rules.pzl").write_text("param most = 3\nvar é in 1..most\n", "utf-8")
        (self.folder / "mine.pzl").write_text('param n = 5\nuse "rules.pzl" with most = n\n')
        self.page.load()
        self.page.pick(self.folder / "rules.pzl", self.folder / "mine.pzl")
        self.page.shows("#tally", "5 solutions")
        self.page.choose("n", "7")
        self.page.shows("#tally", "7 solutions")
        self.page.push("Link")
        address = self.page.wait("document.querySelector('#link')?.value")

        self.setUp()
        self.start_mine()
        self.page.load(address)
        self.page.shows("#tally", "7 solutions")
        self.assertEqual(self.page.own_files(), {"mine.pzl": MINE})
        self.page.append("require é > 1")
        self.page.shows("#tally", "6 solutions")
        self.page.reload()
        self.page.shows("#tally", "6 solutions")
        self.assertEqual(self.page.own_files()["mine.pzl"], MINE)
        self.assertEqual(self.page.text("#name"), "mine-2.pzl")
        self.page.push("files")
        self.page.push("Add to my files")
        self.page.push("solve")
        self.page.shows("#tally", "6 solutions")
        self.assertEqual(sorted(self.page.own_files()), ["mine-2.pzl", "mine.pzl", "rules.pzl"])

    def test_a_damaged_link_says_so_and_shows_the_last_work(self):
        self.start_mine()
        whole = link(name="a.pzl", text=MINE)
        for damaged in (whole[:-9], "open=link:!", link(name=1, text=[]), "open=file:lost.pzl"):
            self.page.load(damaged)
            self.page.shows("#notice", "Link" if "lost" in damaged else "damaged")
            self.assertEqual(self.page.rules(), MINE)

    def test_no_view_runs_the_text_of_a_link(self):
        text = f"""puzzle "{MARKUP}"
param word = "{MARKUP}"
board box(2, 1)
values ["{MARKUP}", "b"]
require "{MARKUP}": distinct(board)
require board[0] == "b"
"""
        self.page.load(link(name=f"-{MARKUP.replace('/', '')}.pzl", text=text))
        self.page.shows("#tally", "1 solution")
        for view in self.page.each("#tabs a"):
            self.page.push(view, "#tabs")
            self.page.wait(f"document.body.dataset.view == '{view}' && {IDLE}")
            if view == "play":
                self.page.push("Hint")
                self.page.shows("#advice .verdict")
            self.assertEqual(self.page.each("body script, img[src=x]"), [])
            self.assertEqual(
                set(self.page.each("iframe", "e.sandbox.value")) - {"allow-scripts"}, set()
            )
        self.assertEqual(self.page.heard("Page.javascriptDialogOpening"), [])

    def test_files_open_as_people_save_them_and_save_again(self):
        tray = (CASES / "formats" / "tray.xmpuzzle").read_bytes()
        tray = gzip.decompress(tray) if tray.startswith(b"\x1f\x8b") else tray
        self.page.call(
            "Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder / "saved")
        )
        self.page.load()
        for name, saved, text, count in [
            ("bom.pzl", b"\xef\xbb\xbf" + MINE.replace("\n", "\r\n").encode(), MINE, "6"),
            ("Wide.PZL", MINE.encode("utf-16"), MINE, "6"),
            ("two.dlx", b"a b\ra\rb\ra b\r", "a b\na\nb\na b\n", "2"),
            ("tray.xmpuzzle", gzip.compress(tray), tray.decode(), "2"),
        ]:
            with self.subTest(name):
                (self.folder / name).write_bytes(saved)
                self.page.pick(self.folder / name)
                self.page.shows("#command", name)
                self.page.shows("#tally", f"{count} solutions")
                self.page.push("Save")
                for _ in range(3000):
                    if not (self.folder / "saved" / name).exists():
                        time.sleep(0.01)
                self.assertEqual((self.folder / "saved" / name).read_text("utf-8"), text)

    def test_a_file_that_is_no_text_or_has_a_taken_name_replaces_nothing(self):
        self.start_mine()
        (self.folder / "mine.pzl").write_bytes(b"# caf\xe9\n")
        self.page.pick(self.folder / "mine.pzl")
        self.page.shows("#notice", "mine.pzl:1:6")
        (self.folder / "mine.pzl").write_text("# other\n")
        self.page.pick(self.folder / "mine.pzl")
        self.page.shows("#name", "mine-2.pzl")
        self.assertEqual(self.page.own_files(), {"mine.pzl": MINE, "mine-2.pzl": "# other\n"})

    def test_files_are_renamed_and_deleted(self):
        self.start_mine()
        self.page.value("prompt = () => 'pairs.pzl'; confirm = () => true")
        self.page.push("files")
        self.page.push("Rename")
        self.page.shows("#name", "pairs.pzl")
        self.assertEqual(self.page.own_files(), {"pairs.pzl": MINE})
        self.page.push("Delete")
        self.page.shows("#name", "panditah")
        self.assertEqual(self.page.own_files(), {})
