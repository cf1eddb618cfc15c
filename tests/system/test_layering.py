"""Includes go one way, and only the POSIX host reaches the operating system."""

import re
import unittest

from harness import ROOT

# Each folder may include itself, those named here, and whatever they may.
USES = {
    "base": "",
    "engine/geometry": "base",
    "engine/model": "engine/geometry",
    "engine/normal": "engine/model",
    "engine/search": "engine/model",
    "engine/symmetry": "engine/normal",
    "engine/reasons": "engine/normal",
    "engine/textbook": "engine/normal",
    "engine/sat": "engine/reasons engine/search",
    "engine/backtrack": "engine/normal engine/search",
    "engine/cover": "engine/normal engine/search",
    "engine/count": "engine/cover",
    "engine/solve": "engine/backtrack engine/count engine/reasons engine/sat engine/symmetry",
    "engine/long_run": "engine/solve",
    "engine/explain": "engine/solve",
    "engine/make": "engine/explain",
    "engine/export": "engine/cover engine/reasons engine/sat",
    "dsl": "engine/model",
    "show": "dsl engine/explain",
    "verbs": "show engine/export engine/long_run engine/make",
    "cli": "verbs",
    "web/engine": "cli",
    "api": "dsl engine/solve",
}
TOPS = "api base cli dsl engine show verbs web/engine".split()
# The library reads `use` lines with dsl/disk.cpp, and sources.cpp only joins paths.
HOSTS = ("cli/", "api/", "dsl/disk.cpp", "dsl/statements/sources.cpp")
SYSTEM = re.compile(
    r"(unistd|fcntl|poll|sched|dirent|signal|stdio)\.h|sys/(?!mman).*"
    r"|filesystem|fstream|iostream|cstdio|csignal"
)
DEFINITION = re.compile(r"(?:struct|class|enum class) (\w+)(?: final)?(?: : .*| {.*)$")


def reach(folder):
    return {folder}.union(*(reach(used) for used in USES[folder].split()))


def folder_of(path):
    return next((folder for folder in USES if path.startswith(folder + "/")), None)


def includes(opening):
    for top in TOPS:
        for file in (ROOT / top).rglob("*.[ch]pp"):
            for header in re.findall(rf'^#include {opening}(.*)[">]', file.read_text(), re.M):
                yield file.relative_to(ROOT).as_posix(), header


def shared_types():
    """Each class that is defined outside the unnamed namespace, in full, with its file."""
    for top in TOPS:
        for file in (ROOT / top).rglob("*.[ch]pp"):
            spaces = []
            text = re.sub(r"namespace \w+ {\n.*;\n}\n", "", file.read_text())
            for line in text.split("\n"):
                if opened := re.match(r"(?:inline )?namespace ?([\w:]*) {$", line):
                    spaces.append(opened[1])
                elif line.startswith("}  // namespace"):
                    spaces.pop()
                elif all(spaces) and (named := DEFINITION.match(line)):
                    yield "::".join([*spaces, named[1]]), file.relative_to(ROOT).as_posix()


class Layering(unittest.TestCase):
    def test_each_folder_includes_only_those_below_it(self):
        pairs = [pair for pair in includes('"') if pair[1] != "pzl/pzl.hpp"]
        self.assertGreater(len(pairs), 500)
        self.assertEqual({file for file, _ in pairs if not folder_of(file)}, set())
        upward = [(file, to) for file, to in pairs if folder_of(to) not in reach(folder_of(file))]
        self.assertEqual(upward, [])

    def test_only_hosts_reach_files_and_signals(self):
        reaching = {file for file, header in includes("<") if SYSTEM.fullmatch(header)}
        self.assertTrue(reaching)
        self.assertEqual({file for file in reaching if not file.startswith(HOSTS)}, set())

    def test_no_two_classes_share_a_name(self):
        """The linker would give them one destructor, and say nothing."""
        files = {}
        for name, file in shared_types():
            files.setdefault(name, []).append(file)
        self.assertGreater(len(files), 200)
        self.assertEqual({name: found for name, found in files.items() if len(found) > 1}, {})

    def test_no_constant_hides_one_that_every_folder_sees(self):
        """In a unity build it would silently take that one's place in the files after it."""
        files, shared = {}, set()
        for file in (file for top in TOPS for file in (ROOT / top).rglob("*.[ch]pp")):
            text = file.read_text()
            lines = "".join(re.findall(r"^(?:inline )?constexpr [^;(]*;", text, re.M))
            for name in re.findall(r"(k[A-Z]\w*)(?: =|{|\[)", lines):
                files.setdefault(name, []).append(file.name)
                if file.suffix == ".hpp" and "\nnamespace pzl {" in text:
                    shared.add(name)
        self.assertIn("kBare", shared)
        self.assertEqual({name: files[name] for name in shared if len(files[name]) > 1}, {})
