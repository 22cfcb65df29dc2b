"""The account of a loop: from why_not/1, an overflow, a limit and Ctrl-C."""

import time

import test_terminal
from support import CommandLineTest

PROGRAM = """path(X, X).
path(X, Y) :- edge(X, Z), path(Z, Y).
edge(a, b).
edge(b, a).
down(0).
down(N) :- M is N - 2, down(M).
above(X, Y) :- on(X, Y).
above(X, Y) :- above(X, Z), on(Z, Y).
on(a, b).
fact(0, 1).
fact(N, F) :- fact(N - 1, G), F is N * G.
size([], 0).
size([_|T], N) :- size(T, M), N is M + 1.
count(N, N).
count(N, Last) :- M is N + 1, count(M, Last).
walk(X, X, _).
walk(X, Y, Seen) :- edge(X, Z), walk(Z, Y, [Z|Seen]).
double(X) :- double(f(X, X)).
ask :- repeat, X = 1, X > 2.
part(Part, List) :- append(_, Part, Front), append(Front, _, List).
multiple(N) :- forall(between(1, 20, D), N mod D =:= 0), !.
multiple(N) :- M is N + 1, multiple(M).
lucky :- random(X), ( X < 1.0e-12 -> true ; lucky ).
noisy :- write(once), write(user_error, twice), down(3).
started :- write(started), nl.
:- dynamic ready/0.
"""


class LoopTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.save("c.pl", PROGRAM)

    def run_goal(self, goal, *options, status=0):
        return self.hornlet(*options, "-g", goal, "-t", "halt", "c.pl", status=status)


class Account(LoopTest):
    def check(self, goal, account):
        self.run_goal(f"loop_account(({goal}), A, [steps(40000)]), "
                      f"( subsumes_term({account}, A) -> true ; print_message(error, A), fail )")

    def test_each_kind_has_its_cause_and_cure(self):
        for goal, certainty, cause, cures in [
                ("path(a, c)", "certain", "variant", "visited, table"),
                ("above(a, _)", "certain", "variant", "reorder, table"),
                ("L = [a|L], size(L, _)", "certain", "variant", "progress"),
                ("down(3)", "likely", "falls(1)", "guard"),
                ("count(5, 3)", "likely", "rises(1)", "guard"),
                ("fact(3, _)", "likely", "grows(1)", "evaluate"),
                ("walk(a, c, [])", "likely", "grows(3)", "visited"),
                ("double(a)", "likely", "grows(1)", "base_clause"),
                ("ask", "certain", "generator(_, call(1 > 2, _:19))", "change_the_test"),
                ("size(_, 2)", "possible", "generator(_, _)", "bind_first"),
                ("part([x], [a])", "possible", "generator(_, _)", "bind_first"),
                ("between(1, inf, N), N < 0", "possible", "generator(_, _)", "bind_first")]:
            with self.subTest(goal):
                self.check(goal, f"loop({certainty}, {cause}, _, _, [{cures}])")

    def test_the_calls_and_clauses_have_their_lines(self):
        self.check("down(3)", "loop(_, _, [call(down(3), none), call(down(1), _:6), "
                              "call(down(-1), _:6)|_], [base(down(0), _:5)], _)")

    def test_the_rules_of_dcg_basics_do_not_hide_a_loop(self):
        self.save("prog.pl", ":- use_module(library(dcg/basics)).\ns --> blanks, s.\n")
        query = "findall(C, loop_account(phrase(s, []), loop(C, variant, _, _, _)), [Certainty])"
        self.assertEqual(self.quietly("-e", query, "prog.pl"), "Certainty = certain\n")

    def test_a_long_search_is_no_loop(self):
        for goal in ["numlist(1, 30000, L), size(L, _)", "once(down(100000000))", "lucky",
                     "once(count(0, 100000000))", "multiple(1)",
                     "between(1, inf, N), N > 100000000, !",
                     "between(1, 100000000, _), fail", "limit(100000000, repeat), fail"]:
            with self.subTest(goal):
                self.check(goal, "undecided(long, _)")

    def test_only_the_first_answer_may_be_wanted(self):
        self.run_goal("loop_account(down(2), ends, [answers(first)]), "
                      "loop_account(down(2), loop(_, _, _, _, _))")

    def test_nothing_is_printed_read_or_changed(self):
        self.assertEqual(self.run_goal("loop_account(noisy, _), write(after)"), ("after", ""))
        for goal in ["read(_)", "assertz(ready)", "halt(7)", "tell(out)", "nb_setval(a, 1)",
                     "open(out, write, _)", "findall(x, assertz(ready), _)"]:
            with self.subTest(goal):
                self.run_goal(f"loop_account({goal}, undecided(effect, _)), \\+ ready")
        self.assertFalse((self.folder / "out").exists())


class Reports(LoopTest):
    def test_why_not_shows_the_cycle(self):
        self.assertRegex(self.run_goal("why_not(path(a, c))")[0],
                         r"never ends.*\n  path\(a, c\)\n  calls path\(b, c\) +% c.pl:2\n"
                         r"  calls path\(a, c\) +% c.pl:2\n")

    def test_an_overflow_shows_the_loop(self):
        messages = self.run_goal("above(b, a)", "--stack-limit=8m", status=2)[1]
        self.assertRegex(messages, r"(?s)too deep.*calls `above\(b, _\)` at c.pl:8.*reorder")
        self.assertIn("the stack limit of 8 MB", messages)

    def test_an_overflow_is_reported_however_small_the_stack(self):
        for size in ["1m", "4m", "16m"]:
            with self.subTest(size):
                messages = self.run_goal("walk(a, c, [])", f"--stack-limit={size}", status=2)[1]
                self.assertIn("ran out of memory", messages)

    def test_a_limit_shows_it_and_repeats_no_output(self):
        for limit in ["--inference-limit=100000", "--time-limit=0.3"]:
            with self.subTest(limit):
                output, messages = self.run_goal("noisy", limit, "--sandbox", status=3)
                self.assertEqual((output, messages.count("twice")), ("once", 1))
                self.assertIn("calls `down(-1)` at c.pl:6", messages)

    def test_a_limit_on_a_long_search_shows_none(self):
        messages = self.run_goal("down(100000000)", "--inference-limit=100000", status=3)[1]
        self.assertNotIn("the search", messages)

    def test_a_time_limit_in_the_query_shows_it(self):
        messages = self.run_goal("call_with_time_limit(0.1, ask)", status=2)[1]
        self.assertIn("repeat/0 never runs out", messages)


class Interrupt(LoopTest):
    start, stop = test_terminal.Terminal.start, test_terminal.Terminal.stop
    type, read_until = test_terminal.Terminal.type, test_terminal.Terminal.read_until
    press, takes_lines = test_terminal.Terminal.press, test_terminal.Terminal.takes_lines

    def interrupt(self, goal):
        self.running = set()
        self.start()
        self.type(f"started, {goal}.\n", "\nstarted\n")
        return self.type("\x03", "explain ? ")

    def test_it_says_where_explains_goes_on_and_aborts(self):
        self.interrupt("down(3)")
        self.assertIn("calls down(-1)", self.press("e", "explain ? "))
        self.press("c", "continue\n")
        time.sleep(0.5)
        self.assertIn("the program was in down/1", self.type("\x03", "explain ? "))
        self.assertIn("aborted", self.press("a", "?- "))

    def test_a_second_one_aborts(self):
        self.interrupt("ask")
        self.assertIn("aborted", self.press("\x03", "?- "))

    def test_it_traces_from_there(self):
        self.interrupt("down(3)")
        self.assertRegex(self.press("t", " ? "), r"Call: \(1\) down\(-?\d+\)")
        self.assertRegex(self.press("\r", " ? "), r"Call: \(2\) M is")
        self.assertIn("aborted", self.press("a", "?- "))
