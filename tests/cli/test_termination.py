"""A signal that ends the run loses no output, repeats none, and is what the run dies by."""

import select
import signal
import subprocess
import time

from support import HORNLET, PATIENCE, CommandLineTest

PROGRAM = """
start :- open('log.txt', write, _, [alias(log)]), format(log, "kept~n", []).
ready :- open(ready, write, Stream), close(Stream).
before(Goal) :- start, writeln(one), write(two), ready, call(Goal).
spin :- repeat, fail.
count :- start, ready, between(1, inf, N), format(log, "~d~n", [N]), writeln(N), fail.
"""


class Termination(CommandLineTest):
    def start(self, goal, **options):
        self.save("p.pl", PROGRAM)
        ready = self.folder / "ready"
        ready.unlink(missing_ok=True)
        process = subprocess.Popen([HORNLET, "-g", goal, "-t", "halt", "p.pl"], cwd=self.folder,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        deadline = time.monotonic() + PATIENCE
        while not ready.exists():
            self.assertLess(time.monotonic(), deadline, "it did not start")
            time.sleep(0.005)
        return process

    def start_and_fill_the_pipe(self):
        process = self.start("count")
        select.select([process.stdout], [], [], PATIENCE)
        time.sleep(0.3)
        return process

    def log(self):
        return (self.folder / "log.txt").read_text()

    def assert_counts(self, lines):
        self.assertEqual(lines, [str(number + 1) for number in range(len(lines))])

    def test_output_is_kept_whatever_the_program_is_doing(self):
        for goal in "spin", "sleep(100)", "read(_)", "(X is 7**(10**8), X > 0, spin)":
            for number in signal.SIGTERM, signal.SIGHUP:
                with self.subTest(goal=goal, signal=number):
                    process = self.start(f"before({goal})")
                    process.send_signal(number)
                    self.assertEqual(process.wait(PATIENCE), -number)
                    self.assertEqual(process.stdout.read(), b"one\ntwo")
                    self.assertEqual(self.log(), "kept\n")

    def test_a_write_that_is_cut_into_is_finished_once(self):
        process = self.start_and_fill_the_pipe()
        process.terminate()
        process.terminate()  # As timeout(1) does.
        printed = process.communicate(timeout=PATIENCE)[0].decode().split("\n")[:-1]
        self.assertEqual(process.returncode, -signal.SIGTERM)
        logged = self.log().split("\n")[1:-1]
        self.assert_counts(printed)
        self.assert_counts(logged)
        self.assertIn(len(logged) - len(printed), [0, 1])

    def test_a_pipe_that_nobody_reads_does_not_keep_it_alive(self):
        process = self.start_and_fill_the_pipe()
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)
        logged = self.log().split("\n")[1:-1]
        self.assert_counts(logged)
        self.assertGreaterEqual(len(logged), process.stdout.read().count(b"\n"))

    def test_an_ignored_signal_stays_ignored(self):
        process = self.start("before((read(X), write(X)))",
                             preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        process.send_signal(signal.SIGHUP)
        self.assertEqual(process.communicate(b"three.\n", PATIENCE)[0], b"one\ntwothree")
        self.assertEqual(process.returncode, 0)
