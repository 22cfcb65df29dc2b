"""The reports of --test: names, times, and what a limit leaves of them."""

import re
from xml.etree import ElementTree

from support import CommandLineTest

UNIT = """spin :- spin.
grow(N) :- assertz(kept(N)), M is N + 1, grow(M).
:- begin_tests(u).
test(first) :- true.
test(second, forall(member(N, [1, 2, 3]))) :- ( N == 2 -> %s ; true ).
test(third) :- true.
:- end_tests(u).
"""
FLOOD = "open(out, write, S), repeat, write(S, x), fail"
# Comparing long atoms takes one built-in far past the limit.
STUCK = ("format(atom(A), '~*c', [2000000, 0'a]), atom_concat(A, b, B), "
         "findall(I, between(1, 300000, I), Is), maplist(pick(A, B), Is, L), "
         "msort(L, _), spin")
PICK = "pick(A, B, I, X) :- ( I mod 3 =:= 0 -> X = A ; X = B ).\n"
ENDED = [("u:first", None), ("u:second [1]", None),
         ("u:second [2]", "stopped"), ("u:second [3]", "not_reached"),
         ("u:third", "not_reached")]


class Reports(CommandLineTest):
    def report(self, kind, program, *options, status):
        self.save("a.pl", program)
        return self.hornlet("--test", "--report", kind, "a.pl", *options,
                            status=status)[0]

    def suite(self, program, *options, status):
        suite = ElementTree.fromstring(
            self.report("junit", program, *options, status=status))
        for count, path in [("tests", "testcase"), ("errors", "*/error"),
                            ("failures", "*/failure")]:
            self.assertEqual(int(suite.get(count)), len(suite.findall(path)))
        return suite

    def errors(self, program, *options):
        return [(case.get("name"),
                 next((e.get("type") for e in case.iter("error")), None))
                for case in self.suite(program, *options, status=3)]

    def test_each_limit_leaves_a_whole_report(self):
        for option, goal in [("--time-limit=2", "spin"),
                             ("--inference-limit=1000000", "spin"),
                             ("--memory-limit=16m", "grow(0)"),
                             ("--output-limit=4k", FLOOD)]:
            with self.subTest(option):
                self.assertEqual(self.errors(UNIT % goal, option), ENDED)

    def test_a_run_stuck_in_a_built_in_leaves_a_whole_report(self):
        self.assertEqual(self.errors(PICK + UNIT % STUCK, "--time-limit=2"),
                         ENDED)

    def test_the_report_is_whole_wherever_the_limit_strikes(self):
        for limit in [1, *range(100, 12000, 397)]:
            with self.subTest(limit):
                errors = self.errors(UNIT % "spin",
                                     f"--inference-limit={limit}")
                self.assertIsNotNone(errors[-1][1])

    def test_a_report_that_passes_the_output_limit_is_whole(self):
        self.assertEqual(self.errors(UNIT % "true", "--output-limit=1"),
                         [("u:first", None), ("u:second", "not_reached"),
                          ("u:third", "not_reached")])

    def test_text_and_tap_list_what_a_limit_cut_off(self):
        ending = (UNIT % "spin", "--inference-limit=1000000")
        self.assertEqual(
            self.report("text", *ending, status=3),
            "stopped: u:second [2]\nnot reached: u:second [3]\n"
            "not reached: u:third\n"
            "2 passed, 0 failed, 1 stopped, 2 not reached\n")
        tap = self.report("tap", *ending, status=3)
        self.assertEqual(re.findall(r"(?m)^[^#\n]+[^#\s]", tap), [
            "1..5", "ok 1 - u:first", "ok 2 - u:second [1]",
            "not ok 3 - u:second [2]", "not ok - u:second [3]",
            "not ok - u:third"])

    def test_a_limit_in_loading_lists_the_tests_so_far(self):
        self.save("b.pl", ":- spin.\n")
        self.assertEqual(
            self.errors(UNIT % "true", "b.pl", "--inference-limit=1000000"),
            [("b.pl", "stopped"), ("u:first", "not_reached"),
             ("u:second", "not_reached"), ("u:third", "not_reached")])

    def test_a_limit_in_the_setup_of_a_unit_names_that(self):
        program = """:- begin_tests(u, [setup((repeat, fail))]).
            test(a). :- end_tests(u)."""
        self.assertEqual(self.errors(program, "--inference-limit=1000000"),
                         [("u:setup", "stopped"), ("u:a", "not_reached")])

    def test_names_are_whole_and_distinct(self):
        program = r""":- begin_tests(u).
            test(a). test(a). test('a (2)'). test('x<\e'). test('x<\\x1b;').
            test(b, forall(( member(N, [12, 12, 13]), numlist(1, N, _) ))).
            test(c, forall(L = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])) :-
                is_list(L).
            :- end_tests(u)."""
        names = [case.get("name") for case in self.suite(program, status=0)]
        self.assertEqual(names[:5], ["u:a", "u:a (2)", "u:a (2) (2)",
                                     r"u:x<\x1b;", r"u:x<\x1b; (2)"])
        self.assertEqual(names[-1], "u:c [[1,2,3,4,5,6,7,8,9,10,11,12]]")
        self.assertEqual(len(set(names)), 9)

    def test_a_case_has_its_unit_and_its_time(self):
        suite = self.suite(UNIT % "sleep(0.1)", status=0)
        self.assertEqual({case.get("classname") for case in suite}, {"u"})
        self.assertGreater(float(suite[2].get("time")), 0.09)
        self.assertGreater(float(suite.get("time")), 0.09)
