"""The engine counts in the browser as it does outside."""

import csv
import json
import os
import subprocess
from unittest import mock

from harness import CASES, json_lines, pzl
from playground import IDLE, PlaygroundTest
from random_puzzles.classics import Ruler, Sack
from random_puzzles.extended import extended
from random_puzzles.featured import Grid, Mixed, Tour, Tray
from random_puzzles.lined import Lined, Wrapped
from random_puzzles.puzzle import Puzzle
from random_puzzles.trial import Trial

FIRST_SEED = int(os.environ.get("PZL_RANDOM_SEED", 1))
PUZZLES = int(os.environ.get("PZL_RANDOM_PUZZLES", 48))
KINDS = [Puzzle, Lined, Mixed, Grid, Wrapped, Tour, Tray]

# A worker of the test's own, driven as web/src/engine.ts does.
WORKER = """(async () => {
  const unpacked = (await fetch("engine.bin")).body.pipeThrough(new DecompressionStream("gzip"));
  const worker = new Worker("worker.js", {type: "module"});
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  worker.postMessage({module});
  window.ask = (call) => new Promise((resolve) => {
    const said = {out: "", message: ""};
    worker.onmessage = ({data}) => {
      if (data.kind in said) said[data.kind] += data.text;
      if (data.kind == "done") resolve([data.status, said.out, said.message]);
      if (data.kind == "crashed") resolve([-1, said.out, data.text]);
    };
    worker.postMessage({call});
  });
})()"""


class Counts(PlaygroundTest):
    def start_worker(self):
        self.page.load("view=files")
        self.page.value(WORKER)

    def in_browser(self, *args, stdin="", env=None):
        calls = json.dumps(["files", "-", stdin]), json.dumps(["run", *map(str, args)])
        ended = self.page.value("ask({}).then(() => ask({}))".format(*calls))
        return subprocess.CompletedProcess(args, *ended)

    def test_every_bundled_puzzle_has_the_native_count(self):
        names = [line["name"] for line in json_lines(pzl("list", "--json").stdout)]
        self.page.load("view=gallery")
        self.page.shows(".card")
        self.assertEqual(self.page.each(".card", "e.dataset.name"), names)
        for name in names:
            with self.subTest(name):
                self.page.go(f"open=puzzle:{name}&view=count")
                native = pzl("count", name, "--threads", "1")
                self.page.shows("#command", f" {name}.pzl")
                self.page.wait(IDLE)
                self.assertEqual(self.page.each("#view .out"), [native.stdout])

    def test_imported_files_have_their_known_counts(self):
        with open(CASES / "formats" / "counts.tsv", encoding="utf-8") as table:
            rows = list(csv.reader(table, delimiter="\t"))[1:]
        self.page.load()
        for name, flags, counts, _ in rows:
            with self.subTest(name):
                self.page.go("open=puzzle:queens")
                self.page.shows("#name", "queens")
                self.page.pick(CASES / "formats" / name)
                self.page.shows("#name", name)
                if flags.startswith("--problem"):
                    self.page.choose("Problem", flags.split()[1])
                self.page.push("count", "#tabs")
                self.page.wait(f"{IDLE} && document.querySelector('.count .out')")
                self.assertEqual(self.page.text(".count .out").split(), counts.split())

    def test_every_engine_agrees_with_brute_force(self):
        self.start_worker()
        self.reached = set()
        with mock.patch("random_puzzles.trial.pzl", self.in_browser):
            for seed in range(FIRST_SEED, FIRST_SEED + PUZZLES):
                puzzle = KINDS[seed % len(KINDS)](seed)
                if seed % 4 == 0:
                    kind = [Mixed, Sack, Ruler][seed % 3]
                    puzzle = extended(kind(seed), with_helpers=seed % 8 == 0, with_objective=True)
                up_to = "symmetry" if seed % 3 == 0 and puzzle.has_visible_board() else "none"
                trial = Trial(self, puzzle, seed, up_to)
                trial.expect_brute_force()
                for engine in ("auto", "backtrack", "dlx", "bitset", "sat"):
                    with self.subTest(seed=seed, engine=engine):
                        trial.check_count(engine, "")
                        trial.check_listing(engine, "")

    def test_counts_pass_32_and_64_bits(self):
        self.start_worker()
        # Dominoes on a 2 by n strip: Fibonacci's numbers.
        fibonacci = [1, 1]
        while len(fibonacci) < 201:
            fibonacci.append(sum(fibonacci[-2:]))
        for n in (50, 200):
            done = self.in_browser(
                "count", "-", stdin=f'board box({n}, 2)\npiece D "##" copies any'
            )
            self.assertEqual(done.stdout, f"{fibonacci[n]}\n")

    def test_the_symmetries_of_the_rules_are_found(self):
        """OEIS A002860. Looks that run out of work are unwound through nauty's C."""
        self.start_worker()
        done = self.in_browser("count", "latin-squares", "-D", "n=7", "--stats")
        self.assertEqual(done.stdout, "61479419904000\n")
        self.assertIn("symmetries of the rules", done.stderr)

    def test_a_time_limit_ends_a_run_with_no_second_thread(self):
        self.start_worker()
        done = self.in_browser("count", "queens", "-D", "n=30", "--time-limit", "0.2")
        self.assertEqual((done.returncode, done.stdout.split()[:2]), (3, ["at", "least"]))

    def test_deep_and_bad_files_get_the_native_messages(self):
        self.start_worker()
        texts = [file.read_text(encoding="utf-8") for file in (CASES / "bad").glob("*.pzl")]
        texts.append(f"var a in 0..1\nrequire {'(' * 100}a{')' * 100} == 1")
        for depth in (190, 5000):
            texts.append(f"def f(n) = 0 if n == 0 else f(n - 1)\nvar a in 0..f({depth})")
        for text in texts:
            with self.subTest(text[:200]):
                ours, native = [run("count", "-", stdin=text) for run in (self.in_browser, pzl)]
                self.assertEqual(
                    (ours.returncode, ours.stdout, ours.stderr.split("\n")[0]),
                    (native.returncode, native.stdout, native.stderr.split("\n")[0]),
                )
