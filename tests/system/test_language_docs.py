"""Keeps docs/language.md true, and the examples of docs/puzzles.md."""

import re

from harness import ROOT
from language import LanguageTest

PAGE = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")
RULE_FILES = (ROOT / "docs" / "puzzles.md").read_text(encoding="utf-8")


class Reference(LanguageTest):
    def test_examples_pass_with_no_warning(self):
        examples = re.findall(r"^```pzl\n(.*?)^```$", PAGE + RULE_FILES, re.M | re.S)
        self.assertTrue(examples)
        for example in examples:
            with self.subTest(example=example.split("\n")[0]):
                done = self.run_on("test", example)
                expects = len(re.findall(r"^expect ", example, re.M))
                self.assertIn(f"{expects} passed, 0 failed", done.stdout, done.stderr)
                self.assertEqual(self.warnings(example), [])

    def test_every_word_of_the_language_is_there(self):
        code = " ".join(re.findall(r"`+([^`]+)`+", PAGE))
        for word in re.findall(r'"(\w+)"', (ROOT / "dsl" / "vocabulary.hpp").read_text()):
            self.assertRegex(code, rf"\b{word}\b")
