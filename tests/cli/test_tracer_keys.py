"""The tracer's keys that go back, up or aside, and what it leaves untraced."""

import test_terminal
from support import CommandLineTest


class Keys(CommandLineTest):
    start, stop = test_terminal.Terminal.start, test_terminal.Terminal.stop
    read_until, type = test_terminal.Terminal.read_until, test_terminal.Terminal.type
    takes_lines, press = test_terminal.Terminal.takes_lines, test_terminal.Terminal.press

    def setUp(self):
        super().setUp()
        self.running = set()
        self.save("c.pl", "top(X) :- catch(middle(X), _, X = caught).\ntop(last).\n"
                          "middle(X) :- leaf(X), leaf(_).\nleaf(1).\n")
        self.start()
        self.type("trace, top(A).\n", "top(A) ? ")
        for _ in range(3):
            shown = self.press("c", " ? ")
        self.assertIn("Call: (4) leaf(X)", shown)

    def test_retry_undoes_the_bindings(self):
        self.assertIn("Exit: (4) leaf(1)", self.press("c", " ? "))
        self.assertIn("retry\n   Call: (4) leaf(X)", self.press("r", " ? "))

    def test_fail_is_no_exception_to_the_program_and_can_be_retried(self):
        self.assertIn("fail\n   Fail: (4) leaf(X)", self.press("f", " ? "))
        self.assertIn("Call: (4) leaf(X)", self.press("r", " ? "))
        self.press("s", " ? ")
        self.assertIn("Fail: (4) leaf(X)", self.press("f", " ? "))
        self.assertIn("A = last.", self.press("n", "?- "))

    def test_up_stops_at_the_exit_of_the_caller(self):
        self.assertIn("up\n   Exit: (3) middle(1)", self.press("u", " ? "))

    def test_goals_lists_the_callers_and_stays_at_the_port(self):
        self.assertRegex(self.press("g", " ? "),
                         r"\[4\] leaf\(X\) +% c.pl:3\n +\[3\] middle\(X\) +% c.pl:1\n"
                         r" +\[2\] catch.*\n +\[1\] top\(A\)\n")
        self.assertIn("Exit: (4) leaf(1)", self.press("c", " ? "))


class Commands(CommandLineTest):
    def test_commands_and_what_they_load_are_not_traced(self):
        self.save("p.pl", "p(1).\n:- p(_).\n")
        trace = self.hornlet(stdin="trace.\n[p].\nmake.\nlisting(p).\np(2).\n")[1]
        self.assertEqual(trace, "   Call: (1) p(2)\n   Fail: (1) p(2)\n")

    def test_a_loaded_file_can_still_ask_for_the_tracer(self):
        self.save("p.pl", "p(1).\n:- trace.\n:- p(1).\n")
        self.assertIn("Call: (1) p(1)", self.hornlet(stdin="trace.\n[p].\n")[1])

    def test_a_programs_own_predicate_is_traced_whatever_its_name(self):
        self.save("p.pl", "edit(a).\n")
        self.assertIn("Exit: (1) edit(a)", self.hornlet("p.pl", stdin="trace.\nedit(_).\n")[1])
