"""Native code from the outside: what stops it, where it lies in memory, and how it is shown."""

import os
import pathlib
import re
import subprocess

import test_terminal
from native_support import NativeTest
from support import HORNLET, PATIENCE

PROGRAM = """
spin :- spin.
count(0) :- !.
count(N) :- M is N - 1, count(M).
divide(N) :- step(N, M), divide(M), done.
step(N, M) :- _ is 100 // N, M is N - 1.
done.
deep(N) :- M is N + 1, deep(M), done.
grow(List) :- grow([a|List]).
choices :- ( true ; true ), choices.
show(N) :- ( N mod 1000 =:= 0 -> write(N), nl ; true ), M is N + 1, show(M).
maps :- read_file_to_string('/proc/self/maps', Text, []), write(Text).
redefine(Times) :-
    forall(between(1, Times, N),
           ( format(string(Text), "hot(0, ~d) :- !. hot(A, R) :- B is A - 1, hot(B, R).", [N]),
             open_string(Text, Stream),
             load_files(changing, [stream(Stream)]),
             close(Stream),
             hot(2000, N) )).
"""


class Native(NativeTest):
    def setUp(self):
        super().setUp()
        self.save("c.pl", PROGRAM)

    def goal(self, goal, *options):
        return self.quietly(*options, "-g", goal, "-t", "halt", "c.pl")

    def attempt(self, goal, *options, program=HORNLET, **environment):
        result = subprocess.run([program, *options, "-g", goal, "-t", "halt", "c.pl"],
                                cwd=self.folder, env={**os.environ, **environment},
                                capture_output=True, encoding="utf-8", timeout=PATIENCE)
        return result.returncode, result.stdout, result.stderr

    def same_ending(self, goal, *options):
        native = self.attempt(goal, *options)
        self.assertEqual(native, self.attempt(goal, "--no-native", *options))
        self.assertGreater(native[0], 0)
        return native[2]

    def code_bytes(self, goal, *options):
        """The size of the executable memory that belongs to no file."""
        maps = self.goal(f"{goal}, maps", *options)
        self.assertNotRegex(maps, r"(?m)^\S+ .wx")
        ranges = re.findall(r"(?m)^(\w+)-(\w+) r-xp \S+ \S+ 0 *$", maps)
        return sum(int(end, 16) - int(start, 16) for start, end in ranges)

    def test_an_error_has_the_same_backtrace(self):
        self.assertRegex(self.same_ending("divide(9000)"), r"(?s)zero.*divide/1")

    def test_an_inference_limit_strikes_at_the_same_call(self):
        goal = "call_with_inference_limit(show(0), 50000, R), write(R), halt(3)"
        self.same_ending(goal)
        self.assertIn("spin/0", self.same_ending("spin", "--inference-limit=200000"))

    def test_a_time_limit_stops_a_loop(self):
        self.assertIn("time limit", self.attempt("spin", "--time-limit=0.2")[2])

    def test_an_overflow_can_be_caught(self):
        for goal in ["deep(0)", "grow([])", "choices"]:
            with self.subTest(goal=goal):
                caught = f"catch({goal}, error(resource_error(_), _), write(caught)), count(9000)"
                self.assertEqual(self.goal(f"set_prolog_flag(stack_limit, 4000000), {caught}"),
                                 "caught")

    def test_hot_code_is_executable_and_not_writable(self):
        self.assertGreater(self.code_bytes("count(9000)"), 0)

    def test_the_option_keeps_hot_code_on_the_emulator(self):
        self.assertEqual(self.code_bytes("count(9000), redefine(20)", "--no-native"),
                         self.code_bytes("true", "--no-native"))

    def test_code_is_freed(self):
        growth = self.code_bytes("redefine(4000)") - self.code_bytes("redefine(2000)")
        self.assertLess(growth, 64000)  # Each version takes several hundred bytes.

    def test_the_emulator_runs_where_executable_memory_is_refused(self):
        program = pathlib.Path(HORNLET).parent / "tests" / "refused_hornlet"
        if not program.exists():
            self.skipTest("the linker has no --wrap")
        for granted in range(5):
            with self.subTest(granted=granted):
                status, output, messages = self.attempt(
                    "count(9000), redefine(9), count(9000), writeln(ok)", program=program,
                    GRANTED=str(granted))
                self.assertEqual((status, messages), (0, ""))
                self.assertRegex(output, r"^ok\n[12] refused\n$")

    def test_perf_is_told_the_names(self):
        with subprocess.Popen([HORNLET, "--perf-map", "-g", "count(9000), maps", "-t", "halt",
                               "c.pl"], cwd=self.folder, stdout=subprocess.PIPE) as process:
            maps = process.communicate(timeout=PATIENCE)[0].decode()
        path = pathlib.Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(path.unlink)
        entry = re.search(r"(?m)^(\w+) (\w+) count/1$", path.read_text())
        start, length = (int(number, 16) for number in entry.groups())
        self.assertTrue(any(int(low, 16) <= start < start + length <= int(high, 16)
                            for low, high in re.findall(r"(?m)^(\w+)-(\w+) r-xp", maps)))

    def test_disassemble_shows_bytes_beside_instructions(self):
        for before in ["true", "count(9000)"]:
            shown = self.goal(f"{before}, disassemble(native(count/1))")
            self.assertRegex(shown, r"(?m)^ +0  door +e9( [0-9a-f]{2})+$")
            self.assertRegex(shown, r"(?m)^ *\d+  add_constant .*( [0-9a-f]{2})+$")
        self.assertEqual(self.goal(r"\+ disassemble(native(count/1))", "--no-native"), "")


class Interrupt(NativeTest):
    # Its way of driving a terminal, without its tests.
    start, stop = test_terminal.Terminal.start, test_terminal.Terminal.stop
    type, read_until = test_terminal.Terminal.type, test_terminal.Terminal.read_until

    def test_it_stops_a_hot_loop(self):
        self.running = set()
        self.save("c.pl", PROGRAM)
        self.start()
        self.type("count(9000), write(started), nl, count(-1).\n", "\nstarted\n")
        self.type(test_terminal.control("c"), "explain ? ")
        self.assertIn("aborted", self.type("a", "?- "))
        self.assertIn("X = 42", self.type("count(9000), X is 6 * 7.\n", ".\n\n?- "))
