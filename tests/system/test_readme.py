"""The README's example is true."""

import re
import unittest

from harness import ROOT, pzl

README = (ROOT / "README.md").read_text()


class Readme(unittest.TestCase):
    def test_the_puzzle_gives_the_output_shown(self):
        puzzle, output = re.search(r"```pzl\n(.*?)```\s+```\n(.*?)```", README, re.S).groups()
        self.assertEqual(pzl("solve", "-", stdin=puzzle).stdout, output)
