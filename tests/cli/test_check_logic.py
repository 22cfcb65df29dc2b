"""hornlet --check: missing base clauses, early tests and clauses that a cut hides."""

import re

from support import CommandLineTest

FACTS = "\np(a, b).\nq(a)."
NO_BASE = "calls it again, so it can never succeed"
EARLY = "this test runs before"
HIDDEN = "never reached, because of the cut at prog.pl:1:"

MISTAKES = [
    ("t([H|T], S) :- t(T, R), S is R + H.", "1:1", NO_BASE),
    ("f(N, F) :- N > 0, M is N - 1, f(M, G), F is N * G.", "1:1", NO_BASE),
    ("l([_|T]) --> [x], l(T).", "1:1", NO_BASE),
    ("s(X, Y) :- p(P, X), P \\= Q, p(Q, Y)." + FACTS, "1:21", EARLY + " p/2 gives `Q`"),
    ("s(X, Y) :- p(P, X), X \\= Y, p(P, Y)." + FACTS, "1:21", EARLY + " p/2 gives `Y`"),
    ("s(X) :- \\+ q(X), p(X, _)." + FACTS, "1:9", EARLY),
    ("s :- ( not(q(X)) -> p(X, _) ; true )." + FACTS, "1:8", EARLY),
    ("m(X, _, X) :- !.\nm(X, Y, X) :- X > Y.", "2:1", HIDDEN + "15"),
    ("m(_) :- write(no), nl, !, fail.\nm(_) :- !.", "2:1", HIDDEN + "24"),
    ("m(_) --> !.\nm(a) --> [a].", "2:1", HIDDEN),
]

CORRECT = [
    "serve :- read(X), write(X), serve.",
    "t([H|T]) :- ( H == end -> halt ; true ), t(T).",
    "t([H|T]) :- ( H == end -> true ; t(T) ).",
    ":- dynamic t/1.\nt([_|T]) :- t(T).",
    "s(X) :- p(X, _), \\+ q(X)." + FACTS,
    "s(X) :- \\+ q(X), p(X, _).\nmain :- s(a)." + FACTS,
    "s :- ( \\+ q(X) ; p(X, _) )." + FACTS,
    "s(L) :- L \\= [H|_], p(H, _)." + FACTS,
    "m(X, X) :- !.\nm(_, _).",
    "m(X) :- X > 0, !.\nm(_).",
    "m(a).\nm(_) :- !.",
    ":- dynamic m/1.\nm(_) :- !.\nm(a).",
]


class Logic(CommandLineTest):
    def test_each_mistake_is_reported_once_at_its_place(self):
        for program, place, words in MISTAKES:
            with self.subTest(program):
                self.save("prog.pl", program + "\n")
                _, messages = self.hornlet("--check", "prog.pl", status=1)
                self.assertEqual(re.findall(r"(?m)^prog\.pl:(\d+:\d+): ", messages), [place])
                self.assertIn(words, messages)

    def test_what_only_looks_like_one_gets_no_message(self):
        for program in CORRECT:
            with self.subTest(program):
                self.save("prog.pl", program + "\n")
                self.assertEqual(self.quietly("--check", "prog.pl"), "")
