"""hornlet --check: what it finds, where, and what it leaves alone."""

import re

from support import ROOT, CommandLineTest

# A program, the place of its only finding, and some words of the message.
MISTAKES = [
    ("a :- b.", "1:6", "b/0 is not defined"),
    ("a(X) :-\n    b(X),\n\nb(1).\nb(2).", "4:1", "the last goal of the rule above"),
    ("a(L) :- length(L).", "1:9", "length/2"),
    ("a(L) :- findall(X, b(X), L).", "1:20", "b/1 is not defined"),
    ("a(L) :- setof(X, Y^b(X, Y), L).", "1:20", "b/2 is not defined"),
    ("a(L) :- maplist(b(1), L).", "1:17", "1 argument is added"),
    ("a(L) :- maplist([X]>>b(X), L).", "1:22", "b/1 is not defined"),
    ("s --> [a], !, noun.", "1:15", "noun/2 is not defined"),
    ("s --> \"a\", {b}.", "1:13", "b/0 is not defined"),
    (":- initialization(mian).\nmain.", "1:19", "did you mean"),
    ("e(1, 2).\np(X, Y) :- e(X, Y).\np(X, Z) :- p(X, Y), e(Y, Z).", "3:12", "p/2 calls itself"),
    ("m(a, b).\nm(X, Y) :- m(Y, X).", "2:12", "m/2 calls itself"),
    ("p(X, Y) :- c(Y, X).\nc(X, Y) :- p(Y, X).", "2:12", "c/2 calls itself through p/2"),
    ("e --> [n].\ne --> e, [+], [n].", "2:7", "calls itself"),
    ("e(1, 2).\np(X, Z) :- e(X, Z) ; p(X, Y), e(Y, Z).", "2:22", "calls itself"),
    ("s([], 0).\ns([H|T], S) :- s(T, R), S = R + H.", "2:25", "write `S is R+H`"),
    ("c(0).\nc(N) :- N > 0, M = N - 1, c(M).", "2:16", "write `M is N-1`"),
    ("d(X, Y) :- Y = X * 2.\nm(Y) :- d(4, Y).", "1:12", "write `Y is X*2`"),
    ("area(R, A) :- A = 3.14 * R * R.", "1:15", "write `A is 3.14*R*R`"),
    ("a() :- b().", "1:8", "b/0 is not defined"),
    ("even(X) :- X mod 2 = 0.", "1:12", "compare numbers with `=:=`"),
    ("f(0, 1).\nf(N, F) :- f(N - 1, G), F is N * G.", "2:14", "not evaluated"),
    ("a(N, X) :- between(0, N - 1, X).", "1:23", "between/3 needs a number"),
    ("a(X) :- X is X + 1.", "1:9", "`NewX is X+1`"),
    ("a(X) :- X is Y + 1, Y = 2.", "1:14", "`Y` has no value yet"),
    ("a(X) :- X is n + 1.", "1:14", "`n` is not a number"),
    ("a(L) :- length(L) > 2.", "1:9", "length/1 is not an arithmetic function"),
    ("a(X) :- format(\"~w and ~a~n\", [X]).", "1:9", "needs 2 arguments, but gets 1"),
    ("a :-\n    write(a).\n    b.\nb :- nl.", "2:13", "write a comma"),
    ("use_module(library(lists)).", "1:1", "put `:-` in front"),
    ("f(r).\nb(X) := f(X).", "2:1", "`:-`"),
    ("a(X, Y) :- X + 1 is Y.", "1:12", "does not work out its left side"),
    ("a(L, N) :- N is len(L).", "1:17", "call length/2 first"),
    ("s(N) --> [a], N is 1.", "1:15", "call it inside `{ }`"),
    ("s([], 0).\ns(H|T, S) :- s(T, R), S is H + R.", "2:3", "write `[H|T]`"),
    ("p(a, b).\ng(x, z) :- p(x, y), p(y, z).", "2:12", "`x` is a name and not a variable"),
    ("fatc(0).\nfact(N) :- M is N - 1, fact(M).", "1:1", "no clause ends the recursion in fact/1"),
    ("len([]).\nlen([_|T], N) :- len(T, M), N is M + 1.", "1:1", "this defines len/1"),
]

CORRECT = [
    "on(a, b).\nfree(x) :- \\+ on(_, x).",
    "axis(x).\nflat(x) :- axis(x).",
    ":- dynamic on/1.\non(a).\nheld(x) :- on(x).",
    "r([]).\nr([_|T]) :- r(T).\nr((A|B)) :- r(A), r(B).",
    "loop(start).\nloop :- read(X), loop(X), loop.",
    "len([]).\nlen([], 0).\nlen([_|T], N) :- len(T, M), N is M + 1.",
    "a :- assertz(b(1)), b(_).",
    "a :- assertz((b(X) :- X > 1)), b(2).",
    "learn(Fact) :- assertz(Fact).\na :- learn(b), b.",
    "a :- consult(more), b.",
    "a :- catch(b, _, true), catch(_ is foo + 1, _, true).",
    "a :- ( current_predicate(b/0) -> b ; true ).",
    ":- dynamic b/0, c//0.\na :- b, phrase(c, []).",
    ":- set_prolog_flag(unknown, fail).\na :- b.",
    "goal_expansion(b, true).\na :- b.",
    "term_expansion((a :- b), a).\na :- b.",
    ":- op(700, xfx, :=), op(200, xfy, ^^).\nf(x) := true.\na(1 ^^ 2).",
    "g(X, Y, X) :- X >= Y, !.\ng(X, Y, Z) :- g(Y, X, Z).",
    "from(S, S).\nfrom(S, N) :- from(S, M), N is M + 1.",
    "again.\nagain :- again.",
    "t(nil) --> [].\nt(n(L, R)) --> t(L), t(R).",
    "d(x, 1).\nd(A + B, D) :- d(A, E), d(B, F), D = E + F.",
    "a(X, V) :- E = X + 1, V is E.",
    "a(N, P) :- N > 0, P = N - 1.",
    "whole(X) :- X is truncate(X).",
    "a(X) :- X is pi * e + max(1, 2) + [1] + random(3).",
    "a(X) :- format(\"~`-t~20|~*c~~~a~n\", [2, 0'x, X]), format(\"~w\", X), format(\"~w\", x).",
    "r(L, R) :- r(L, [], R).\n    r([], R, R).\n    r([H|T], A, R) :- r(T, [H|A], R).",
    ":- begin_tests(a).\ntest(b, error(_)) :- _ is b.\ntest(c) :- true.\n:- end_tests(a).",
]


class Findings(CommandLineTest):
    def test_each_mistake_is_reported_once_at_its_place(self):
        for program, place, words in MISTAKES:
            with self.subTest(program):
                self.save("prog.pl", program + "\n")
                output, messages = self.hornlet("--check", "prog.pl", status=1)
                self.assertEqual(output, "")
                self.assertEqual(re.findall(r"(?m)^prog\.pl:(\d+:\d+): ", messages), [place])
                self.assertIn(words, messages)

    def test_correct_programs_get_no_message(self):
        for program in CORRECT:
            with self.subTest(program):
                self.save("prog.pl", program + "\n")
                self.assertEqual(self.quietly("--check", "prog.pl"), "")

    def test_the_example_programs_get_no_message(self):
        for path in [*ROOT.glob("programs/*.pl"), *ROOT.glob("tests/course/*.pl")]:
            with self.subTest(path.name):
                self.assertEqual(self.quietly("--check", str(path)), "")

    def test_a_clause_that_does_not_parse_is_not_also_called_undefined(self):
        self.save("prog.pl", "a :- b(1).\nb(1 2).\n")
        self.assertNotIn("not defined", self.hornlet("--check", "prog.pl", status=1)[1])


class Running(CommandLineTest):
    def test_directives_do_not_run(self):
        self.save("prog.pl", ":- dynamic(a/0), write(ran).\n:- initialization(halt(3)).\n"
                             ":- initialization(a, main).\n?- halt(4).\n")
        self.assertEqual(self.quietly("--check", "prog.pl"), "")

    def test_what_later_text_depends_on_does_run(self):
        self.save("lib/u.pl", ":- module(u, [u/0]).\nu.\n")
        for text in [":- catch(use_module(library(clpfd)), _, true).\np(X) :- X #= 1.",
                     ":- current_prolog_flag(bounded, false) -> use_module(library(clpfd)) ; true.\n"
                     "p(X) :- X #= 1.",
                     "operators :- op(700, xfx, isa), write(ran).\n:- operators.\na isa b.",
                     ":- prolog_load_context(directory, D), atom_concat(D, '/lib', Lib),\n"
                     "   asserta(user:file_search_path(app, Lib)).\n:- use_module(app(u))."]:
            with self.subTest(text):
                self.save("prog.pl", text + "\n")
                self.assertEqual(self.hornlet("--check", "prog.pl"), ("", ""))

    def test_the_files_are_one_program_whatever_their_names(self):
        self.save("a.pl", "#!hornlet\n:- use_module(m).\na :- b, c.\n")
        self.save("m.pl", ":- module(m, [c/0]).\nc :- d.\nd.\n:- write(ran).\n")
        self.save("b.txt", "b.\n")
        self.assertEqual(self.quietly("--check", "a.pl", "b.txt"), "")

    def test_a_warning_of_the_loader_counts(self):
        self.save("prog.pl", "a(X).\n")
        self.assertIn("only once", self.hornlet("--check", "prog.pl", status=1)[1])

    def test_it_needs_a_file_and_takes_no_goal(self):
        self.assertIn("needs a file", self.hornlet("--check", status=2)[1])
        self.assertIn("does not go with", self.hornlet("--check", "a.pl", "-g", "a", status=2)[1])
