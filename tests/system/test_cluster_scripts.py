"""The scripts of examples/cluster hand on their arguments as they are."""

import os
import subprocess

from commands import CommandTest
from harness import PZL, ROOT

ODD = "{#} {} {.} {%} {1} {=1=} %shard% $HOME `a` 'b' \\ é\n*"
FOLDER = "-{#} parts"
COUNT = ["{}.pzl", "-D", f"text={ODD}", "--engine", "backtrack"]


class Scripts(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("{}.pzl", 'param text = ""\nvar a, b in 1..len(text)\n')

    def script(self, name, *args, **env):
        return subprocess.run(
            [ROOT / "examples/cluster" / name, *args],
            cwd=self.folder,
            env={**os.environ, "PZL": PZL, "PARALLEL_HOME": str(self.folder), **env},
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def assert_counted(self):
        (summary,) = self.json("merge", f"./{FOLDER}/1.json", f"./{FOLDER}/2.json")
        self.assertEqual((summary["params"], summary["count"]), ({"text": ODD}, str(len(ODD) ** 2)))

    def test_parallel(self):
        done = self.script("parallel.sh", FOLDER, "2", *COUNT)
        self.assertEqual(done.stdout, f"{len(ODD) ** 2}\n", done.stderr)
        self.assert_counted()

    def test_the_tasks_of_a_slurm_array(self):
        self.assertIn("usage: sbatch", self.script("slurm.sh", FOLDER, "2", *COUNT).stderr)
        for task in "12":
            self.script("slurm.sh", FOLDER, "2", *COUNT, SLURM_ARRAY_TASK_ID=task)
        self.assert_counted()
