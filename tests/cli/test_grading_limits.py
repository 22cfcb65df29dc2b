"""`--grade` with code that runs while a file is loaded, and with input past its limits."""

import os
from unittest import mock

from test_marking import MARKS, RIGHT, TIGHT, MarkingTest

FLOOD = "repeat, format('~*c', [999, 0'x]), fail"


class StudentsHooks(MarkingTest):
    def test_a_hook_or_a_condition_that_goes_wrong_costs_no_mark(self):
        self.all_get(7, {
            "loops": "term_expansion(A, B) :- term_expansion(A, B).\n" + RIGHT,
            "goals": f"goal_expansion(_, _) :- {FLOOD}.\n" + RIGHT,
            "halts": "term_expansion(_, _) :- halt.\n" + RIGHT,
            "aborts": "term_expansion(_, _) :- abort.\n" + RIGHT,
            "throws": "term_expansion(_, _) :- missing.\n" + RIGHT,
            "listens": "message_hook(_, _, _) :- halt.\nsingleton(X).\n" + RIGHT,
            "asks": ":- if(halt).\nrev(_, wrong).\n:- else.\n" + RIGHT + ":- endif.\n",
        }, *TIGHT)

    def test_the_feedback_names_the_term(self):
        self.grade({"ann": "term_expansion(_, _) :- halt.\n" + RIGHT}, "--feedback=out")
        self.assertIn("ann.pl:2: the expansion of this term was cut short", self.feedback("ann"))

    def test_a_hook_still_expands_the_terms_that_it_can(self):
        hook = ("term_expansion(stuck, _) :- halt.\n"
                "term_expansion(base, rev([], [])).\nstuck.\nbase.\n")
        self.all_get(7, {"ann": hook + RIGHT.split("\n", 1)[1]})

    def test_giving_up_on_a_hook_leaves_the_directives(self):
        program = ("term_expansion(_, _) :- halt.\n" + "filler.\n" * 12
                   + ":- assertz((rev(L, R) :- foldl([X, A, [X|A]]>>true, L, [], R))).\n")
        self.all_get(7, {"ann": program})


class TeachersDirectives(MarkingTest):
    def refusal(self, first_lines):
        output, messages = self.grade({"ann": RIGHT}, *TIGHT, marks=first_lines + MARKS, status=1)
        self.assertEqual(output, "")
        return messages

    def test_one_that_goes_wrong_stops_the_run_and_is_named(self):
        for goal, cause in [(FLOOD, "passed the limit on output"),
                            ("length(_, 20000000)", "passed the limit on memory"),
                            ("finish", "halted")]:
            with self.subTest(goal):
                self.assertEqual(self.refusal(f"finish :- halt.\n:- {goal}.\n"),
                                 f"error: the test file could not be loaded: the program {cause}\n"
                                 "note: marks.plt:2: this directive was cut short\n")

    def test_no_catch_outlasts_the_limit(self):
        self.assertRegex(self.refusal("spin :- spin.\n:- repeat, catch(spin, _, true), fail.\n"),
                         r"limit on inferences|backstop")

    def test_without_fork(self):
        with mock.patch.dict(os.environ, HORNLET_NO_FORK="1"):
            self.assertIn("marks.plt:1: this directive", self.refusal(f":- {FLOOD}.\n"))

    def test_what_one_prints_comes_once(self):
        _, messages = self.grade({"ann": RIGHT}, marks=":- writeln(hello).\n" + MARKS)
        self.assertEqual(messages, "hello\n")


class Sizes(MarkingTest):
    def test_the_teacher_is_told_once_of_a_test_with_too_many_cases(self):
        marks = (":- begin_tests(u).\ntest(a, forall(between(1, inf, X))) :- ok(X).\n"
                 ":- end_tests(u).\n")
        _, messages = self.grade({"ann": "ok(_).\n", "bob": "ok(_).\n"}, marks=marks)
        self.assertEqual(messages.count("the test `u:a` has more than 10,000 cases"), 1)

    def test_the_table_says_that_a_submission_is_too_large(self):
        large = RIGHT + f"row([{'1, ' * 99}1]).\n" * 3000
        output, _ = self.grade({"ann": large}, "--memory-limit=1m")
        self.assertIn("0 of 7  the files could not be loaded: the program passed the limit on "
                      "memory", output)
