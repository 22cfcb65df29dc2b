"""Ctrl-C at the prompt stops anything."""

import test_terminal
from support import CommandLineTest

PROGRAM = """
started :- write(started), nl.
spin :- spin.
loop :- catch(spin, _, loop).
tidy :- catch((started, spin), '$aborted', (write(tidied), nl)), spin.
doubled(0, Leaf, Leaf) :- !.
doubled(Count, Leaf, Half + Half) :- Less is Count - 1, doubled(Less, Leaf, Half).
"""


class Interrupt(CommandLineTest):
    # Its way of driving a terminal, without its tests.
    start, stop = test_terminal.Terminal.start, test_terminal.Terminal.stop
    type, read_until = test_terminal.Terminal.type, test_terminal.Terminal.read_until
    press, takes_lines = test_terminal.Terminal.press, test_terminal.Terminal.takes_lines

    def interrupt(self, goal):
        self.running = set()
        self.save("c.pl", PROGRAM)
        self.start()
        self.type(f"{goal}.\n", "\nstarted\n")
        shown = self.type(test_terminal.control("c"), ("?- ", "explain ? "))
        if shown.endswith("explain ? "):  # Inside a built-in it aborts without asking.
            shown = self.press("a", "?- ")
        self.assertIn("X = 42", self.type("sleep(0.7), X is 6 * 7.\n", ".\n\n?- "))
        return shown

    def test_a_program_cannot_catch_it_for_ever(self):
        self.assertIn("aborted", self.interrupt("catch((started, spin), _, loop)"))

    def test_a_program_may_tidy_up_first(self):
        self.assertRegex(self.interrupt("tidy"), r"(?s)tidied.*aborted")

    def test_it_stops_the_writing_of_an_exponential_term(self):
        goal = "doubled(60, a, T), open('/dev/null', write, S), started, write(S, T)"
        self.assertIn("aborted", self.interrupt(goal))

    def test_it_stops_the_evaluation_of_one(self):
        self.assertIn("aborted", self.interrupt("doubled(60, random(2), T), started, _ is T"))
