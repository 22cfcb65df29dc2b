"""Memory, native code, time limits and pipes on Windows."""

import subprocess

from support import HORNLET, PATIENCE
from wine_support import WindowsTest

RUNAWAY = "deep(N) :- M is N + 1, deep(M), deep(M).\n"


class Memory(WindowsTest):
    def cramp(self, promised, granted):
        self.use_program("cramped_hornlet.exe")
        self.set_variables(PROMISED_MEGABYTES=str(promised), GRANTED_MEGABYTES=str(granted))
        self.save("prog.pl", RUNAWAY)

    def test_large_stacks_commit_only_what_is_used(self):
        self.cramp(promised=64000, granted=8)
        self.assert_values({"current_prolog_flag(stack_limit, X)": str(1 << 30),
                            "numlist(1, 1000, L), sum_list(L, X)": "500500"})

    def test_with_a_small_page_file_a_runaway_recursion_is_caught(self):
        self.cramp(promised=200, granted=200)
        self.assert_values({"deep(0)": "resource_error", "X is 6 * 7": "42"}, "prog.pl")

    def test_memory_that_others_have_taken_since_ends_the_run_with_a_message(self):
        self.cramp(promised=64000, granted=20)
        _, messages = self.hornlet("-g", "deep(0)", "prog.pl", status=2)
        self.assertEqual(messages, "error: the system has no more memory to give\n")


class NativeCode(WindowsTest):
    def setUp(self):
        super().setUp()
        self.use_program("translating_hornlet.exe")

    def test_it_is_on(self):
        self.assert_values({"append(_, _, [a]), current_prolog_flag(native_code, X)": "true"})

    def test_a_built_in_can_jump_out_over_it(self):
        self.save("prog.pl", "huge(X) :- functor(X, f, 1000000000).\nstop :- write(a), halt(7).\n")
        self.assert_values({"huge(X)": "resource_error"}, "prog.pl")
        self.assertEqual(self.hornlet("-g", "stop", "prog.pl", status=7), ("a", ""))


class Numbers(WindowsTest):
    def test_functions_and_formats_are_exact(self):
        self.assert_values({"X is 10.0 ** -2": "0.01",
                            "X is sin(pi)": "1.2246467991473532e-16",
                            "X is round(0.49999999999999994)": "0",
                            "X is 1 << 40": "1099511627776",
                            "format(atom(X), '~2e', [1.0e5])": "1.00e+05"})


class Time(WindowsTest):
    def start(self, *arguments):
        """With pipes that stay open, and that nobody writes or reads."""
        process = subprocess.Popen([HORNLET, *arguments], cwd=self.folder, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def test_a_limit_stops_a_loop_and_a_sleep(self):
        limited = "catch(call_with_time_limit(0.1, (%s)), X, true)"
        self.assert_values({limited % "repeat, fail": "time_limit_exceeded",
                            limited % "sleep(1000)": "time_limit_exceeded"})

    def test_a_limit_stops_a_wait_for_input_and_loses_none(self):
        process = self.start("-g", "catch(call_with_time_limit(0.1, read(_)), E, true), print(E),"
                             " nl, read(T), print(T)", "-t", "halt")
        self.assertEqual(process.stdout.readline(), "time_limit_exceeded\n")
        self.assertEqual(process.communicate("late.\n", PATIENCE), ("late", ""))

    def test_the_limit_of_the_run_keeps_the_output(self):
        output, messages = self.hornlet("--time-limit=0.5", "-g", "write(a), repeat, fail",
                                        status=3)
        self.assertEqual(output, "a")
        self.assertIn("the time limit was exceeded", messages)

    def test_the_limit_of_the_run_ends_a_write_that_nobody_reads(self):
        process = self.start("--time-limit=0.5", "-g", "repeat, write(flood), fail")
        self.assertEqual(process.wait(PATIENCE), 3)
        self.assertIn("waiting to write", process.stderr.read())

    def test_a_closed_pipe_is_an_error(self):
        process = self.start("-g", "repeat, write(flood), fail", "-t", "halt")
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 2)
        self.assertIn("Broken pipe", process.stderr.read())
