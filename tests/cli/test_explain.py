"""The tracer, why/1, why_not/1 and search_tree/1,2."""

import re
import xml.etree.ElementTree

import test_terminal
from support import COLOURS, CommandLineTest

PROGRAM = """\
n(1).
n(2).
n(3).
big(X) :-
    n(X),
    X > 1.
first(X) :- big(X), !.
first(9).
loop :- loop.
pair(a, 1).
pair(b, 2).
"""
BIG = ["Call: (1) big(Y)", "Call: (2) n(X)", "Exit: (2) n(1)", "Call: (2) 1>1", "Fail: (2) 1>1",
       "Redo: (2) n(X)", "Exit: (2) n(2)", "Call: (2) 2>1", "Exit: (2) 2>1", "Exit: (1) big(2)"]


def without_places(text):
    return [re.sub(r" +% \S+$", "", line).strip() for line in text.splitlines()]


class Explaining(CommandLineTest):
    def goal(self, goal, *options, more=""):
        self.save("p.pl", PROGRAM + more)
        return self.hornlet(*options, "-g", goal, "-t", "halt", "p.pl")

    def ports(self, goal, more=""):
        return without_places(self.goal(goal, more=more)[1])

    def printed(self, goal, more=""):
        output, messages = self.goal(goal, more=more)
        self.assertEqual(messages, "")
        return without_places(output)


class Tracing(Explaining):
    def test_the_ports_have_the_names_and_lines_of_the_source(self):
        self.assertEqual(self.ports("trace, big(Y)"), BIG)
        self.assertRegex(self.goal("trace, big(Y)")[1], r"Fail: \(2\) 1>1 +% p.pl:6\n")

    def test_a_directive_can_trace(self):
        self.assertEqual(self.ports("true", ":- trace, big(Y), notrace, Y = 2.\n"), BIG)

    def test_tracing_lasts_from_query_to_query_until_notrace(self):
        self.save("p.pl", PROGRAM)
        _, messages = self.hornlet("p.pl", stdin="trace.\nn(3).\nnotrace.\nn(1).\n")
        self.assertEqual(without_places(messages), ["Call: (1) n(3)", "Exit: (1) n(3)"])

    def test_a_clause_can_trace_a_part_of_itself(self):
        more = "outer :- maplist(inner, [3]).\ninner(X) :- n(1), trace, n(X), notrace, n(2).\n"
        self.assertEqual(self.ports("outer", more), ["Call: (4) n(3)", "Exit: (4) n(3)"])

    def test_a_spy_point_starts_the_trace(self):
        self.assertEqual(self.ports("pair(a, _), n(3)", ":- spy(n/1).\n"),
                         ["Call: (1) n(3)", "Exit: (1) n(3)"])
        self.assertEqual(self.ports("n(3)", ":- spy(n/1), nospy(n).\n"), [])

    def test_nodebug_silences_a_spy_point_until_debug(self):
        self.assertEqual(self.ports("n(3)", ":- spy(n/1), nodebug.\n"), [])
        self.assertEqual(len(self.ports("n(3)", ":- spy(n/1), nodebug, debug.\n")), 2)
        self.assertEqual(self.goal("debugging", more=":- spy([n/1, n/1, big]), nodebug.\n")[1],
                         "% Debug mode is off\n% Spy point on n/1\n% Spy point on big\n")

    def test_a_spy_point_on_nothing_gets_a_warning(self):
        self.assertIn("no bigg/1 to spy on yet\nhelp: did you mean big/1?", self.goal("spy(bigg/1)")[1])

    def test_a_condition_without_an_else_calls_no_fail(self):
        self.assertEqual(self.ports("trace, (1 > 2 -> true) ; true"),
                         ["Call: (1) 1>2", "Fail: (1) 1>2"])

    def test_a_port_can_be_hidden(self):
        self.assertEqual(self.ports("visible([-all, +fail, +redo]), trace, big(Y)"),
                         ["Fail: (2) 1>1", "Redo: (2) n(X)"])

    def test_an_exception_has_a_port_and_is_still_caught(self):
        self.assertIn("Exception: (2) throw(up)", self.ports("trace, catch(throw(up), up, true)"))

    def test_grouping_lambdas_and_grammars_give_their_usual_answers(self):
        goal = ("findall(K-L, bagof(V, pair(K, V), L), A), setof(K, V^pair(K, V), B),"
                "maplist([X, Y]>>(Y is X + 1), [1, 2], C), phrase(([x], word), D),"
                "print(A/B/C/D)")
        output, messages = self.goal("trace, " + goal, more="word --> [y].\n")
        self.assertEqual(output, "[a-[1],b-[2]]/[a,b]/[2,3]/[x,y]")
        self.assertIn("pair(b, 2)", messages)

    def test_every_tool_works_under_iso(self):
        goal = ("why(first(_)), why_not(pair(c, _)), search_tree(first(_)),"
                "search_tree(first(_), 't.svg'), trace, big(_)")
        self.assertEqual(self.goal(goal, "--iso"), self.goal(goal))

    def test_a_frozen_goal_runs_once_for_each_binding(self):
        output = self.goal("freeze(X, writeln(woke(X))), search_tree(n(X))")[0]
        self.assertEqual(re.findall(r"^woke\((\d)\)$", output, re.MULTILINE), ["1", "2", "3"])


class Stepping(CommandLineTest):
    start, stop = test_terminal.Terminal.start, test_terminal.Terminal.stop
    read_until, type = test_terminal.Terminal.read_until, test_terminal.Terminal.type
    takes_lines, press = test_terminal.Terminal.takes_lines, test_terminal.Terminal.press

    def setUp(self):
        super().setUp()
        self.running = set()
        self.save("c.pl", COLOURS)
        self.start()

    def test_creep_skip_leap_and_abort(self):
        self.type("trace, once(colour(X)), once(colour(Y)), colour(blue).\n", "(X)) ? ")
        self.assertEqual(self.press("s", " ? "), "skip\n   Exit: (1) once(colour(red)) ? ")
        self.assertEqual(self.press("c", " ? "), "creep\n   Call: (1) once(colour(Y)) ? ")
        self.assertIn("leap\nX = Y, Y = red.", self.press("l", "?- "))
        self.type("colour(Z).\n", "colour(Z) ? ")
        self.assertNotIn("red", self.press("a", "?- "))

    def test_a_leap_stops_at_the_exit_of_a_spied_goal(self):
        self.type("spy(colour/1), once(colour(X)).\n", "colour(X) ? ")
        self.assertIn("Exit: (2) colour(red)", self.press("l", " ? "))

    def test_only_a_leashed_port_waits(self):
        shown = self.type("leash(-call), tty_clear, trace, once(colour(red)).\n", " ? ")
        self.assertIn("\x1b[2J", shown)
        self.assertRegex(shown, r"Call: \(1\) once\(colour\(red\)\)\n +Call.*\n +Exit.* \? $")


class Reasons(Explaining):
    def test_a_proof_leaves_out_what_was_backtracked_over(self):
        self.assertEqual(self.printed("why(first(_))"), ["first(2)", "big(2)", "n(2)", "2>1"])

    def test_why_not_names_the_argument_that_matches_nothing(self):
        self.assertIn("pair(a, 3) matches no clause: none has 3 as argument 2",
                      self.printed("why_not(pair(a, 3))"))
        self.assertIn("pair(a, 2) matches no clause: none has these arguments together",
                      self.printed("why_not(pair(a, 2))"))

    def test_why_not_passes_over_failures_that_are_expected(self):
        self.assertEqual(self.printed("why_not((\\+ n(7), (n(8) -> true ; 1 > 2)))"),
                         ["The goal fails.", "The furthest attempt:", "1>2 fails",
                          "after the condition n(8) failed"])

    def test_why_not_blames_a_condition_whose_else_only_fails(self):
        self.assertEqual(self.printed("why_not((1 > 2 -> true))")[2:], ["1>2 fails"])
        self.assertIn("1>2 fails", self.printed("why_not((1 > 2 -> true ; fail))"))

    def test_why_not_names_a_cut_that_removed_clauses(self):
        more = "sign(X, S) :- X > 0, !, S = plus.\nsign(_, other).\nonly(X) :- !, X > 0.\n"
        self.assertEqual(self.printed("why_not(sign(1, other))", more)[2:],
                         ["other=plus fails", "after a cut, so no later clause is tried",
                          "for sign(1, other)", "A cut removed a way that goes further:",
                          "without it, sign(1, other) succeeds"])
        self.assertEqual(self.printed("why_not(only(0))", more)[2:], ["0>0 fails", "for only(0)"])

    def test_why_not_says_when_the_goal_succeeds_or_does_not_end(self):
        self.assertIn("does not fail", self.printed("why_not(n(1))")[0])
        self.assertIn("never ends", self.printed("why_not(catch(loop, _, true))")[0])


class Trees(Explaining):
    def test_a_tree_shows_failures_answers_and_what_a_cut_removed(self):
        self.assertEqual(self.goal("search_tree(first(A))")[0], """\
first(A)
|- [line 7] big(A), !
|  `- [line 4] n(A), A>1, !
|     |- [line 1, A = 1] 1>1, !
|     |  `- false
|     |- [line 2, A = 2] 2>1, !
|     |  `- !
|     |     `- true: A = 2
|     `- [line 3] cut off
`- [line 8] cut off
""")

    def test_a_condition_without_an_else_hangs_below_its_goal(self):
        self.assertEqual(self.goal("search_tree((1 > 2 -> nl))")[0],
                         "(1>2->nl)\n`- [if] 1>2, nl\n   `- false\n")

    def test_a_clause_that_a_constraint_refuses_is_not_called_untried(self):
        self.assertNotIn("not tried", self.goal("search_tree((dif(X, 3), n(X)))")[0])
        self.assertIn("that the constraints on its variables allow",
                      self.goal("why_not((dif(X, 1), pair(a, X)))")[0])

    def test_a_tree_says_why_it_stopped_short(self):
        for goal, reason in [("loop", "deeper than 30"), ("repeat", "more than 150 nodes"),
                             ("catch(loop, _, true)", "deeper"), ("throw(up)", "exception up")]:
            with self.subTest(goal):
                self.assertRegex(self.printed(f"search_tree({goal})")[-1],
                                 "^Stopped short: .*" + reason)

    def test_a_picture_is_well_formed_and_keeps_text_as_text(self):
        self.printed("search_tree(tag(T), 't.svg')", "tag('</text><a>&é').\n")
        picture = xml.etree.ElementTree.parse(self.folder / "t.svg")
        self.assertIn("T = '</text><a>&é'", [element.text for element in picture.iter()])
