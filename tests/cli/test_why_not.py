"""What why_not/1,2 say of each kind of failure, and why/1,2 of tables and conditions."""

import re

from support import CommandLineTest

AMONG = "among(X, [X|_]) :- !.\namong(X, [_|T]) :- among(X, T).\n"
GRAPH = """\
:- table path/2.
path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).
edge(a, b).
edge(b, a).
"""


class Explaining(CommandLineTest):
    def lines(self, program, goal):
        """The lines printed, each with its place shortened to @Line."""
        self.save("p.pl", program)
        output = self.quietly("-g", goal, "-t", "halt", "p.pl")
        return [re.sub(r" +% p.pl:", " @", line).strip() for line in output.splitlines()]


class Cuts(Explaining):
    def test_only_the_cut_that_removed_an_answer_is_named(self):
        program = AMONG + "big(X) :- !, among(X, [1, 2]), X > 1.\n"
        self.assertEqual(self.lines(program, "why_not(big(_))")[-3:],
                         ["after among(1, [1, 2]) @1", "A cut removed a way that goes further: @1",
                          "without it, big(2) succeeds"])

    def test_a_cut_is_named_if_the_search_would_get_further(self):
        lines = self.lines(AMONG + "p :- among(X, [1, 2]), X > 1, X > 5.\n", "why_not(p)")
        self.assertEqual(lines[-1], "without it, the search gets past 2>1 @3")

    def test_a_cut_that_changes_nothing_is_not_named(self):
        lines = self.lines(AMONG + "p :- among(X, [1, 2]), X > 5.\n", "why_not(p)")
        self.assertNotIn("cut", " ".join(lines))

    def test_the_way_behind_a_cut_prints_nothing(self):
        lines = self.lines('p :- !, fail.\np :- format("~w~n", [boo]).\n', "why_not(p)")
        self.assertEqual(lines[-1], "without it, p succeeds")
        self.assertNotIn("boo", lines)

    def test_the_way_behind_a_cut_changes_nothing(self):
        for change in ["assertz(q)", "catch(assertz(q), _, true)", "aggregate(count, r, _)",
                       "freeze(X, r), X = 1", "bagof(x, user:r, _)", "halt"]:
            with self.subTest(change):
                program = f":- dynamic q/0.\np :- !, fail.\np :- {change}.\nr :- assertz(q).\n"
                self.assertEqual(self.lines(program, "why_not(p), \\+ q, write(end)")[-1], "end")

    def test_a_loop_behind_a_cut_ends(self):
        self.assertIn("fail fails @1", self.lines("p :- !, fail.\np :- p.\n", "why_not(p)"))


class Failures(Explaining):
    def test_a_negation_shows_its_answer_and_the_clause_for_it(self):
        lines = self.lines("parent(ann, bob).\nalone(X) :- \\+ parent(X, _).\n",
                           "why_not(alone(ann))")
        self.assertEqual(lines[3:], ["with the answer parent(ann, bob)", "for alone(ann)",
                                     "after parent(ann, bob) @1"])

    def test_forall_shows_the_case_that_fails_though_others_went_deeper(self):
        program = "ok(0).\nok(N) :- N > 0, M is N - 1, ok(M).\n"
        lines = self.lines(program, "why_not(forall(member(X, [9, -1, 3]), ok(X)))")
        self.assertEqual(lines[2], "-1>0 fails @2")
        self.assertIn("forall/2 fails, since member(-1, [9, -1, 3]) holds but ok(-1) does not",
                      lines)

    def test_bagof_has_no_answer_or_others(self):
        self.assertIn("its goal has no answer",
                      self.lines("n(a, 1).\n", "why_not(bagof(X, n(b, X), _))")[-1])
        self.assertEqual(self.lines("n(a, 1).\n", "why_not(bagof(X, n(a, X), [2]))")[-1],
                         "the first are [1]")

    def test_a_constraint_is_shown_with_the_domain_and_what_narrowed_it(self):
        program = (":- use_module(library(clpfd)).\np :- [X, Y] ins 1..5,\n"
                   "X #> Y + 2,\nZ in 1..2, Z #> 0,\nY #> 3.\n")
        self.assertEqual(self.lines(program, "why_not(p)")[2:-1],
                         ["Y#>3 fails under the constraints so far @5", "where Y in 1..2",
                          "given [X, Y]ins 1..5 @2", "given X#>Y+2 @3"])

    def test_the_nearest_clause(self):
        facts = "".join(f"f({number}, a).\n" for number in range(1, 501))
        for program, goal, nearest in [
                ("p(bob, tim).\np(bob, carl).\n", "p(bob, karl)", "p(bob, carl) 2 @2"),
                ("p([], _).\np([X|_], X).\n", "p([a], b)", "p([X|_], X) 2 @2"),
                (facts, "f(400, b)", "f(400, a) 2 @400"),
                (":- dynamic p/1.\np(a).\n", "retract(p(b))", "p(a) 1 @2")]:
            with self.subTest(goal):
                line = self.lines(program, f"why_not({goal})")[3]
                self.assertEqual(re.sub("the nearest is |, where argument| differs", "", line),
                                 nearest)

    def test_the_clause_that_gave_a_wrong_value_is_named_however_deep(self):
        program = "size([], 1).\nsize([_|T], N) :- size(T, M), N is M + 1.\n"
        self.assertIn("after size([], 1) @1",
                      self.lines(program, "numlist(1, 500, L), why_not(size(L, 500))"))

    def test_the_account_is_a_term(self):
        goal = ("why_not(p(1), fails([attempt(goal(G, _, _:L), R, [goal(C, _, none)], [])], [])),"
                "why_not(p(2), A), print([G, L, R, C, A])")
        self.assertEqual(self.lines("p(X) :-\nX > 1.\n", goal), ["[1>1,2,fails,p(1),succeeds]"])


class Proofs(Explaining):
    def test_a_proof_through_a_cycle_does_not_use_itself(self):
        self.assertEqual(self.lines(GRAPH, "why(path(a, a))"),
                         ["path(a, a) @2", "path(a, b) @3", "edge(a, b) @4", "edge(b, a) @5"])

    def test_why_not_enters_a_table_and_ends(self):
        lines = self.lines(GRAPH, "why_not(path(a, z))")
        self.assertEqual(lines[0], "The goal fails.")
        self.assertRegex(lines[2], r"^edge\(., z\) matches no clause.* @2$")

    def test_a_tabled_answer_is_proved_once(self):
        program = ":- table p/1.\np(0).\np(N) :- N > 0, M is N - 1, p(M), p(M).\n"
        lines = self.lines(program, "why(p(50))")
        self.assertEqual((len(lines), lines[-1]), (201, "p(49), as above @3"))

    def test_a_table_with_a_mode_proves_its_best_answer(self):
        program = (":- table d(_, min).\nd(a, 0).\nd(Y, N) :- d(X, M), e(X, Y, C), N is M + C.\n"
                   "e(a, c, 9).\ne(a, b, 1).\ne(b, c, 1).\ne(c, a, 1).\n")
        lines = self.lines(program, "why(d(c, _))")
        self.assertEqual(lines[:3], ["d(c, 2) @3", "d(b, 1) @3", "d(a, 0) @2"])

    def test_a_failed_condition_has_the_values_that_it_had_then(self):
        self.assertEqual(self.lines("p(X) :- ( nonvar(X) -> true ; X = 1 ).\n", "why(p(_))"),
                         ["p(1) @1", "the condition nonvar(X) fails @1", "1=1 @1"])

    def test_the_proof_is_a_term(self):
        goal = ("why(p(_), [step(goal(G, _, none), clause(_:C), [step(goal(H, N, _:L), W, [])])]),"
                "print([G, C, H, N, L, W])")
        self.assertEqual(self.lines("p(X) :-\nX = 1.\n", goal),
                         ["[p(1),1,1=1,['X'=1],2,library]"])
