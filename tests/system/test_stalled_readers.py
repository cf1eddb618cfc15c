"""A reader that takes nothing, as a pager does, cannot keep a run from ending."""

import contextlib
import os
import pty
import select
import signal
import socket
import time

from commands import CommandTest

# The example of Wikipedia's "Sudoku".
SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
LIMIT = ["--time-limit", "0.2"]


class StalledReaders(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("list.sdm", f"{SUDOKU}\n" * 20_000)
        self.write("endless.pzl", "var d[30] in 0..9\n")
        self.write("one.pzl", "param n = 1\nvar a in 1..2\nrequire a > n\nexpect 1\n")

    def closing(self, *descriptors):
        for descriptor in descriptors:
            self.addCleanup(os.close, descriptor)
        return descriptors

    def full_pipe(self, blocking=True):
        _, theirs = self.closing(*os.pipe())
        os.set_blocking(theirs, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(theirs, bytes(4096))
        os.set_blocking(theirs, blocking)
        return theirs

    def test_a_list_ends_between_lines(self):
        for threads in ["1", "4"]:
            for stop in [signal.SIGINT, signal.SIGTERM, None]:
                with self.subTest(threads=threads, stop=stop):
                    ours, theirs = self.closing(*os.pipe())
                    flags = ["--threads", threads, *([] if stop else LIMIT)]
                    process = self.start("solve", "list.sdm", *flags, stdout=theirs)
                    while process.poll() is None and select.select([], [theirs], [], 0)[1]:
                        time.sleep(0.01)
                    if stop:
                        process.send_signal(stop)
                    self.assertEqual(process.wait(60), 3)
                    if stop:
                        lines = os.read(ours, 1 << 20).decode().splitlines(keepends=True)
                        self.assertLessEqual(set(lines[:-1]), {SOLVED + "\n"})
                        self.assertTrue(lines[-1].endswith("\n"))

    def test_every_verb_keeps_to_its_time_limit(self):
        self.write("answer", "a = 2\n")
        for line in [
            "solve endless.pzl --all --threads 4",
            "solve one.pzl -o a.svg",
            "count one.pzl --for n=1..3",
            "count list.sdm --threads 4",
            "test one.pzl",
            "check one.pzl answer",
            "why one.pzl",
            "model one.pzl",
            "trace one.pzl",
            "export one.pzl --to cnf",
        ]:
            with self.subTest(line):
                process = self.start(*line.split(), *LIMIT, stdout=self.full_pipe())
                self.assertEqual(process.wait(60), 3)
                self.assertIn(b"cut short", process.stderr.read())

    def test_every_kind_of_stream(self):
        ours, theirs = socket.socketpair()
        streams = {
            "pipe": self.full_pipe(),
            "pipe that does not block": self.full_pipe(blocking=False),
            "terminal": self.closing(*pty.openpty())[1],
            "socket": self.closing(ours.detach(), theirs.detach())[1],
        }
        for kind, stream in streams.items():
            with self.subTest(kind):
                args = ["solve", "endless.pzl", "--all", "--stats", *LIMIT]
                self.assertEqual(self.start(*args, stdout=stream, stderr=stream).wait(60), 3)

    def test_messages_that_nobody_reads(self):
        self.write("bad.sdm", f"{SUDOKU}\n{SUDOKU[1:]}\n" * 20_000)
        args = ["count", "bad.sdm", "--threads", "4", "-o", "out", *LIMIT]
        self.assertIn(self.start(*args, stderr=self.full_pipe()).wait(60), [2, 3])

    def test_a_named_pipe_that_nobody_opens(self):
        os.mkfifo(self.folder / "pipe")
        self.assertEqual(self.start("count", "one.pzl", "-o", "pipe", *LIMIT).wait(60), 3)

    def test_an_interrupt_after_the_work_is_done(self):
        process = self.start("export", "queens", "-D", "n=30", "--to", "cnf")
        process.stdout.read(1)
        process.terminate()
        self.assertEqual(process.wait(60), 3)

    def test_with_no_reason_to_end_a_reader_is_waited_for(self):
        process = self.start("solve", "list.sdm", "--threads", "4", "--time-limit", "600")
        time.sleep(1)
        self.assertTrue(process.stdout.read().decode() == f"{SOLVED}\n" * 20_000)
        self.assertEqual(process.wait(60), 0)
