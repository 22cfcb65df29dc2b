"""hornlet --check: code that looks like a mistake, each beside the mistake that it looks like."""

import re

from support import CommandLineTest

SUM = "s([], 0).\ns([X|Xs], E) :- s(Xs, F), E = X + F.\n"
GROWS = "e --> [n].\ne --> e, [+], [n].\n"
MISSING = ":- use_module(library(absent)).\n"
NOT_WORKED_OUT = "`=` does not work out"
LOOPS = "calls itself"

# What is meant, what is mistaken, and the words of the finding.
PAIRS = [
    ("s([], 0).\ns([X|Xs], E) :- s(Xs, F), ( F == 0 -> E = X ; E = X + F ).", SUM, NOT_WORKED_OUT),
    (SUM + "m(E) :- s([a, b], E).", SUM + "m(E) :- s([1, 2], E).", NOT_WORKED_OUT),
    (":- use_module(library(clpfd)).\n" + SUM + "m(L) :- s(L, E), E #= 9.", SUM, NOT_WORKED_OUT),
    ("p(A, B, V, E) :- V is A * B, E = A * B.", "p(A, B, V, E) :- V is A + B, E = A * B.",
     NOT_WORKED_OUT),
    ("ask(X) :- read(X).\nask(X) :- ask(X).", "ask(X) :- ask(X).\nask(X) :- read(X).", LOOPS),
    ("n(N) :- N = 0 ; n(M), N is M + 1.", "n(N) :- n(M), N is M + 1 ; N = 0.", LOOPS),
    ("c(0) --> [].\nc(N) --> c(M), {N is M + 1}.",
     "c(0) --> [].\nc(N) --> c(M), [x], {N is M + 1}.", LOOPS),
    ("term_expansion((:- memo(_)), []).\n:- memo(e//0).\n" + GROWS,
     ":- discontiguous(e//0).\n" + GROWS, LOOPS),
    (":- own_table e//0.\n" + GROWS, ":- own_table f//0.\n" + GROWS, LOOPS),
    (MISSING + ":- begin_rules.\n" + GROWS, MISSING + GROWS, LOOPS),
    (MISSING + "a(X) :- X is half(2).", "a(X) :- X is half(2).", "not an arithmetic function"),
    ("a(X) :-\n    b(X).\nc(X) :-\n    X = y.\n    z z.\n    b(X).\nb(1).",
     "c(X) :-\n    X = y.  % Why.\n    b(X).\nb(1).", "this full stop ends the rule"),
]


class FalseAlarms(CommandLineTest):
    def messages(self, program, status=1):
        self.save("prog.pl", program + "\n")
        return self.hornlet("--check", "prog.pl", status=status)[1]

    def test_only_the_mistake_of_each_pair_is_reported(self):
        for meant, mistaken, words in PAIRS:
            with self.subTest(meant):
                is_broken = any(part in meant for part in ("own_table", "z z", MISSING))
                self.assertNotIn(words, self.messages(meant, status=int(is_broken)))
                self.assertIn(words, self.messages(mistaken))

    def test_each_cycle_is_reported_where_it_closes_with_its_shortest_way(self):
        messages = self.messages("c(X) :- d(X).\na(X) :- b(X).\nout(X) :- a(X).\nb(X) :- c(X).\n"
                                 "b(X) :- d(X).\nd(X) :- a(X).\nx(X) :- y(X).\ny(X) :- x(X).")
        self.assertEqual(re.findall(r"prog.pl:(\d+):\d+: warning: (.*) before", messages),
                         [("6", "d/1 calls itself through a/1 and b/1"),
                          ("8", "y/1 calls itself through x/1")])

    def test_one_mistake_is_found_at_the_end_of_a_long_clause(self):
        goals = "".join(f"    X{index + 1} is X{index} + 1,\n" for index in range(3000))
        messages = self.messages(f"p(X0) :-\n{goals}    Y > X3000, Y = 1.")
        self.assertEqual(re.findall(r"prog.pl:(\d+):\d+: warning: (.*) yet", messages),
                         [("3002", "`Y` has no value")])
