"""The two models of docs/minizinc.md have the same best value."""

import re
import subprocess
import unittest

from harness import ROOT, pzl

PAGE = (ROOT / "docs" / "minizinc.md").read_text(encoding="utf-8")
MODELS = dict(re.findall(r"^```(\w+)\n(.*?)^```$", PAGE, re.M | re.S))


class Page(unittest.TestCase):
    def test_our_model_passes_with_no_warning(self):
        done = pzl("test", "-", stdin=MODELS["pzl"])
        self.assertIn("1 passed, 0 failed", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_gecode_finds_the_same_total(self):
        command = ["minizinc", "--solver", "gecode", "--input-from-stdin"]
        done = subprocess.run(command, input=MODELS["minizinc"], capture_output=True, text=True)
        total = re.search(r"^(total: \d+)\n-+\n=+$", done.stdout, re.M)
        self.assertTrue(total, done.stdout + done.stderr)
        self.assertIn(total[1], pzl("solve", "-", stdin=MODELS["pzl"]).stdout.splitlines())
