"""Checkpoints, shards, merge and estimates."""

import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import CASES, PZL, ROOT, json_lines, pzl

FIXTURES = ROOT / "tests/formats"
STEP = CASES / "digits/multiples-step.pzl"
TILINGS = [CASES / "reported/symmetric-tilings.pzl", "--up-to", "symmetry"]
# Published counts: OEIS A000170 for queens and A004003 for dominoes.
QUEENS = {12: 14200, 13: 73712, 14: 365596, 15: 2279184}


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.checkpoint = self.folder / "count.checkpoint"

    def assert_refused(self, result, *words):
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        for word in words:
            self.assertIn(word, result.stderr)


class Checkpoints(InFolder):
    def command(self, *args):
        return [PZL, "count", *map(str, args), "--no-memo", "--checkpoint", str(self.checkpoint)]

    def finished_parts(self):
        if not self.checkpoint.exists():
            return 0
        return sum("tally" in part for part in json.loads(self.checkpoint.read_text())["parts"])

    def kill_fifty_times(self, expected, *args):
        """Starts over whenever a count ends, so that every kill meets a run under way."""
        chance = random.Random(7)
        kills = resumed = 0
        while kills < 50 or self.checkpoint.exists():
            resumed += self.finished_parts() > 0
            command = self.command(*args, "--threads", chance.randint(1, 3))
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as run:
                try:
                    output = run.communicate(timeout=chance.uniform(0, 0.3) if kills < 50 else 300)
                except subprocess.TimeoutExpired:
                    run.kill()
                    kills += 1
                    continue
            self.assertEqual((run.returncode, output[0]), (0, f"{expected}\n"))
            self.checkpoint.unlink()
        self.assertGreater(resumed, 0)

    def test_kills_on_backtrack(self):
        self.kill_fifty_times(QUEENS[13], "queens", "-D", "n=13", "--engine", "backtrack")

    def test_kills_on_dancing_links(self):
        self.kill_fifty_times(2339, "pentominoes", "--engine", "dlx")

    def test_kills_up_to_symmetry(self):
        # OEIS A002562.
        self.kill_fifty_times(9233, "queens-board", "-D", "n=13", "--up-to", "symmetry")

    def test_kills_on_bitset(self):
        self.kill_fifty_times(QUEENS[15], "queens", "-D", "n=15", "--engine", "bitset")

    def test_a_finished_checkpoint_gives_its_count_again(self):
        for _ in range(2):
            result = pzl("count", *TILINGS, "--json", "--checkpoint", self.checkpoint)
            summary = json.loads(result.stdout)
            self.assertEqual((summary["count"], summary["total"]), ("9", "36"))

    def test_layered_counts_still_serve(self):
        size = ["-D", "width=12", "-D", "height=12"]
        result = pzl("count", CASES / "pieces/dominoes.pzl", *size, "--checkpoint", self.checkpoint)
        self.assertEqual(result.stdout, "53060477521960000\n")

    def test_a_checkpoint_keeps_the_short_cuts_of_a_plain_count(self):
        def count(*args, text=None):
            done = pzl("count", *args, "--json", "--stats", "--threads", 1, stdin=text)
            work = sum(map(float, re.findall(r"^ran: \S+, work (\S+)", done.stderr, re.M)))
            summary = json.loads(done.stdout)
            return summary["count"], int(summary["total"]), work

        queens = """var {0}[12] in 0..11; require distinct({0})
            require [distinct([{0}[i] + slope * i for i in 0..11]) for slope in [1, -1]]
            """
        dominoes = [CASES / "pieces/dominoes.pzl", "-D", "width=10", "-D", "height=10"]
        # Latin squares are OEIS A002860; pentominoes have 2,339 classes of four.
        for args, text, total in [
            ([*dominoes, "--up-to", "symmetry"], None, 258584046368),
            (["latin-squares", "-D", "n=6"], None, 812851200),
            (["latin-squares", "-D", "n=6", "--up-to", "symmetry"], None, 812851200),
            (["pentominoes", "--up-to", "none"], None, 4 * 2339),
            (["-"], queens.format("a") + queens.format("b"), QUEENS[12] ** 2),
        ]:
            with self.subTest(args):
                self.checkpoint.unlink(missing_ok=True)
                plain = count(*args, text=text)
                saved = count(*args, "--checkpoint", self.checkpoint, text=text)
                again = count(*args, "--checkpoint", self.checkpoint, text=text)
                self.assertEqual((saved[:2], again), ((plain[0], total), (plain[0], total, 0)))
                self.assertLess(saved[2], 2 * plain[2])

    def test_a_total_is_not_taken_for_a_shard_s_classes(self):
        pzl("count", *TILINGS, "--checkpoint", self.checkpoint)
        shard = pzl("count", *TILINGS, "--checkpoint", self.checkpoint, "--shard", "1/1", "--json")
        self.assertEqual(pzl("merge", "-", stdin=shard.stdout).stdout, "9\n")

    def test_a_full_disk_leaves_the_last_checkpoint(self):
        command = self.command("queens", "-D", "n=13", "--engine", "dlx")
        subprocess.run([*command, "--time-limit", "0.1"], capture_output=True)
        before = self.checkpoint.read_bytes()
        full = subprocess.run(
            command,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        )
        self.assert_refused(full, "count.checkpoint")
        self.assertEqual(self.checkpoint.read_bytes(), before)
        self.assertEqual(os.listdir(self.folder), ["count.checkpoint"])
        self.assertEqual(subprocess.check_output(command, text=True), f"{QUEENS[13]}\n")

    def test_damaged_and_foreign_files_are_refused_and_kept(self):
        pzl("count", STEP, "--checkpoint", self.checkpoint)
        good = self.checkpoint.read_text()
        for text, args, cause in [
            (good.replace('"40"', '"41"'), [STEP], "checksum"),
            (good[: len(good) // 2], [STEP], "damaged"),
            ("", [STEP], "empty"),
            ("my notes\n", [STEP], "not a checkpoint"),
            (good.replace('"format":1', '"format":2'), [STEP], "later release"),
            (good, ["queens"], "another puzzle"),
            (good, [STEP, "-D", "divisor=9"], "params"),
            (good, [STEP, "--up-to", "symmetry"], "up to"),
            (good, [STEP, "--shard", "1/2"], "shard"),
        ]:
            self.checkpoint.write_text(text)
            self.assert_refused(pzl("count", *args, "--checkpoint", self.checkpoint), cause)
            self.assertEqual(self.checkpoint.read_text(), text)

    def test_comments_and_layout_may_change(self):
        pzl("count", STEP, "--checkpoint", self.checkpoint)
        edited = self.folder / "edited.pzl"
        edited.write_text("# A note.\n\n" + STEP.read_text().replace(" = ", "  =  "))
        self.checkpoint.write_text(json.dumps(json.loads(self.checkpoint.read_text()), indent=2))
        self.assertEqual(pzl("count", edited, "--checkpoint", self.checkpoint).stdout, "40\n")


class StoredByFormatOne(InFolder):
    """These files were written by earlier releases. They are never written again."""

    def test_checkpoints_resume(self):
        for name, args, count in [
            ("pentominoes", [CASES / "founding/pentominoes.pzl"], 2339),
            ("queens", [CASES / "digits/queens.pzl", "-D", "n=13"], QUEENS[13]),
            ("panditah", [CASES / "founding/panditah.pzl"], 208008),
        ]:
            shutil.copy(FIXTURES / f"{name}.checkpoint-1", self.checkpoint)
            parts = json.loads(self.checkpoint.read_text())["parts"]
            self.assertEqual({"tally" in part for part in parts}, {True, False})
            result = pzl("count", *args, "--checkpoint", self.checkpoint)
            self.assertEqual(result.stdout, f"{count}\n", result.stderr)

    def test_a_rewritten_bundled_puzzle_goes_on_with_its_earlier_text(self):
        shutil.copy(FIXTURES / "nurikabe.checkpoint-1", self.checkpoint)
        flags = ["-D", "pools=true", "--shard", "1/2", "--json", "--checkpoint", self.checkpoint]
        first = pzl("count", "nurikabe", *flags)
        self.assertIn("earlier release", first.stderr)
        merged = pzl("merge", "-", FIXTURES / "nurikabe.shard-1", stdin=first.stdout)
        self.assertEqual(merged.stdout, "33\n")  # By brute force, as that text says.

    def test_every_bundled_puzzle_knows_its_checkpoint(self):
        # Only a file of the right puzzle is refused for its shard, and that takes no search.
        for line in (FIXTURES / "bundled.fingerprints-1").read_text().splitlines():
            name, fingerprint, up_to = line.split()
            record = dict(type="checkpoint", format=1, puzzle=fingerprint, up_to=up_to, shard=1, shards=1)
            crc = zlib.crc32(json.dumps(record, sort_keys=True, separators=(",", ":")).encode())
            self.checkpoint.write_text(json.dumps({**record, "params": {}, "crc32": f"{crc:08x}"}))
            with self.subTest(name):
                result = pzl("count", name, "--checkpoint", self.checkpoint, "--shard", "1/2")
                self.assert_refused(result, "it is of shard 1/1, not 1/2")

    def test_shards_merge(self):
        self.assertEqual(pzl("merge", FIXTURES / "pyramid.shards-1").stdout, "80\n")


class Shards(InFolder):
    def shards(self, count, *args, verb="count"):
        def one(index):
            return pzl(verb, *args, "--shard", f"{index}/{count}", "--json", "--threads", 1).stdout

        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(one, range(1, count + 1)))

    def merge(self, parts, *flags):
        return pzl("merge", "-", *flags, stdin="".join(parts))

    def test_they_merge_to_the_plain_count(self):
        for args, count, total in [([STEP], "40", "40"), (["pyramid"], "80", "320")]:
            for shards in (1, 2, 7, 1000):
                summary = json.loads(self.merge(self.shards(shards, *args), "--json").stdout)
                self.assertEqual((summary["count"], summary["total"]), (count, total))

    def test_symmetric_solutions_and_rules_that_are_not_symmetric(self):
        self.assertEqual(self.merge(self.shards(5, *TILINGS)).stdout, "9\n")
        self.assertEqual(self.merge(self.shards(3, CASES / "digits/langford.pzl", "-D", "n=7")).stdout, "26\n")

    def test_a_shard_is_the_same_however_it_is_run(self):
        shard = ["count", "pyramid", "--shard", "3/7", "--json"]
        expected = pzl(*shard).stdout
        self.assertEqual(json.loads(expected)["type"], "shard")
        for flags in (
            ["--engine", "backtrack"],
            ["--engine", "dlx", "--threads", 3],
            ["--no-memo"],
            ["--checkpoint", self.checkpoint],
        ):
            self.assertEqual(pzl(*shard, *flags, env={"PZL_SIMD": "scalar"}).stdout, expected)

    def test_listings_share_out_the_classes(self):
        parts = self.shards(4, *TILINGS, "--all", verb="solve")
        listed = [line for line in "".join(parts).splitlines() if '"solution"' in line]
        self.assertEqual((len(listed), len(set(listed))), (9, 9))
        self.assertEqual(self.merge(parts).stdout, "9\n")

    def test_a_shard_never_looks_like_a_count(self):
        self.assertRegex(pzl("count", STEP, "--shard", "1/1").stdout, r"^shard 1/1: 40 solutions")

    def test_merge_reads_indented_results(self):
        parts = self.shards(2, STEP, "--all", verb="solve")
        records = [json.loads(line) for part in parts for line in part.splitlines()]
        indented = [json.dumps(record, indent=2) + "\n" for record in records]
        self.assertEqual(self.merge(indented).stdout, "40\n")
        self.assert_refused(self.merge([*indented[:-1], indented[-1][:-3]]), "cut off")

    def test_merge_names_what_is_wrong(self):
        one, two, three = self.shards(3, STEP)
        self.assert_refused(self.merge([one, three]), "2/3 is missing")
        self.assert_refused(self.merge([one, two, two, three]), "2/3 is repeated")
        self.assert_refused(self.merge([one, two, self.shards(3, "queens")[2]]), "another puzzle")
        self.assert_refused(self.merge([one, two, self.shards(4, STEP)[2]]), "one of 4 shards")
        self.assert_refused(self.merge([one, two, three[:40]]), ":3:", "cut off")
        self.assert_refused(self.merge([one, two, three.replace('"1":"', '"1":"1')]), "checksum")
        self.assert_refused(self.merge([pzl("count", STEP, "--json").stdout]), "not the result")
        long = ["queens", "-D", "n=20", "--shard", "1/1", "--json", "--time-limit", "1"]
        stopped = pzl("count", *long)
        self.assertEqual(stopped.returncode, 3)
        self.assert_refused(self.merge([stopped.stdout]), "1/1 was stopped")

    def test_gnu_parallel_retries_a_killed_worker(self):
        # The first try at shard 2 is killed once it has a checkpoint.
        wrapper = self.folder / "pzl"
        wrapper.write_text(
            f'#!/bin/sh\ncase "$*" in *" 2/4 "*) mkdir killed 2>/dev/null && echo $$ >killed/pid;; esac\n'
            f'exec "{PZL}" "$@"\n'
        )
        wrapper.chmod(0o755)
        count = ["queens", "-D", "n=14", "--engine", "dlx", "--no-memo"]
        with subprocess.Popen(
            [ROOT / "examples/cluster/parallel.sh", "parts", "4", *count],
            cwd=self.folder,
            env={**os.environ, "PZL": str(wrapper), "PARALLEL_HOME": str(self.folder)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
        ) as run:
            while run.poll() is None and not (self.folder / "parts/2.checkpoint").exists():
                time.sleep(0.002)
            os.kill(int((self.folder / "killed/pid").read_text()), signal.SIGKILL)
            self.assertEqual(run.communicate(timeout=300)[0], f"{QUEENS[14]}\n")


class Estimates(unittest.TestCase):
    def test_a_seed_fixes_the_sample(self):
        command = ["count", "queens", "-D", "n=17", "--estimate", "--seed", 5, "--json"]
        first, second = (json_lines(pzl(*command).stdout)[0] for _ in range(2))
        self.assertEqual(first["estimate"], second["estimate"])
        self.assertFalse(first["exact"])
        self.assertNotIn("count", first)
        self.assertAlmostEqual(int(first["estimate"]) / 95815104, 1, delta=0.3)  # OEIS A000170.
        self.assertLess(int(first["low"]), int(first["high"]))

    def test_a_deep_tree(self):
        text = "var v[3000] in 0..1; require [v[i] + v[i + 1] + v[i + 2] < 3 for i in 0..2997]"
        done = pzl("count", "-", "--estimate", "--no-memo", "--json", stdin=text)
        words = [1, 2, 4]  # With no three ones in a row: the tribonacci numbers.
        while len(words) <= 3000:
            words.append(sum(words[-3:]))
        bar = json.loads(done.stdout)
        self.assertTrue(int(bar["low"]) <= words[-1] <= int(bar["high"] or words[-1]))
        self.assertAlmostEqual(len(bar["estimate"]) / len(str(words[-1])), 1, delta=0.05)

    def test_a_sample_that_meets_too_little_gives_no_upper_bound(self):
        # The one shortest ruler of 13 marks is a needle in a vast tree.
        command = ["count", "golomb-ruler", "-D", "marks=13", "-D", "length=106", "--estimate"]
        estimate, text = json.loads(pzl(*command, "--json").stdout), pzl(*command)
        self.assertEqual((estimate["low"], estimate["high"]), ("0", None))
        self.assertIn("no upper bound", text.stdout)
        self.assertIn("cannot be trusted", text.stderr)

    def test_a_quick_count_is_simply_made(self):
        estimate = json.loads(pzl("count", STEP, "--estimate", "--json").stdout)
        self.assertEqual([estimate[key] for key in ("exact", "low", "high")], [True, "40", "40"])
