"""One run at a time has a checkpoint."""

import signal

from commands import QUEENS, CommandTest


class Claims(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("q.pzl", QUEENS)

    def start_holder(self, path):
        """A run that has the checkpoint, and waits for the rest of its puzzle."""
        process = self.start("count", "-", "--checkpoint", path)
        process.stdin.write(b"\n" * 200_000)  # More than a pipe holds, so it has begun to read.
        process.stdin.flush()
        return process

    def test_a_second_run_is_refused_under_any_name(self):
        (self.folder / "sub").mkdir()
        (self.folder / "link").symlink_to("saved")
        (self.folder / "here").symlink_to(".")
        holder = self.start_holder("link")
        holder.send_signal(signal.SIGSTOP)
        for path in ["saved", "link", "sub/../saved", "here/link", self.folder / "saved"]:
            with self.subTest(path):
                self.refused(["count", "q.pzl", "--checkpoint", path], "in use")
        self.assertEqual(self.lines("count", "q.pzl", "--checkpoint", "sub/saved"), ["4"])
        holder.send_signal(signal.SIGCONT)
        self.assertEqual(holder.communicate(QUEENS.encode(), 60)[0], b"4\n")
        self.assertEqual(self.files(), ["here", "link", "q.pzl", "saved", "sub"])

    def test_the_claim_outlasts_each_save(self):
        args = ["count", "q.pzl", "-D", "n=20", "--checkpoint", "saved"]
        holder = self.start(*args)
        while "saved" not in self.files():
            self.assertIsNone(holder.poll())
        self.refused(args, "in use")

    def test_a_killed_run_blocks_nobody(self):
        for path in ["saved", "s" * 255]:
            holder = self.start_holder(path)
            self.refused(["count", "q.pzl", "--checkpoint", path], "in use")
            holder.kill()
            holder.wait()
            self.assertEqual(self.lines("count", "q.pzl", "--checkpoint", path), ["4"])
            self.assertEqual(self.files(), ["q.pzl", path])
            (self.folder / path).unlink()
