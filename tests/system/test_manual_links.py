"""Each link of the README and the manual leads to a file, and to a heading if it names one."""

import re
import unittest

from harness import ROOT


def prose_of(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


class Links(unittest.TestCase):
    def test_links_lead_somewhere(self):
        links = [
            (page, link)
            for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
            for link in re.findall(r"\]\((?!https?:)(.+?)\)", re.sub("`.*?`", "", prose_of(page)))
        ]
        self.assertGreater(len(links), 100)
        broken = [f"{page.name}: {link}" for page, link in links if not leads_somewhere(page, link)]
        self.assertEqual(broken, [])

    def test_a_missing_file_or_heading_is_noticed(self):
        readme = ROOT / "README.md"
        self.assertTrue(leads_somewhere(readme, "docs/commands.md#exit-codes"))
        for link in ["docs/nothing.md", "docs/commands.md#nothing", "#exit-codes"]:
            self.assertFalse(leads_somewhere(readme, link), link)
