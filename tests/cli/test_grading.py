"""--test, its reports, and --json."""

import json
import re
from xml.etree import ElementTree

from support import CommandLineTest

UNRULY = r""":- begin_tests(unit).
test(loops) :- repeat, catch((repeat, fail), _, true), fail.
test(halts) :- catch(halt(0), _, true).
test(aborts) :- abort.
test('<#') :- format(user_output, "~nok 9\e~n", []), format(user_error, "ok 9~n", []), fail.
test(good) :- true.
:- end_tests(unit).
"""


class Grading(CommandLineTest):
    def report(self, kind):
        self.save("a.pl", UNRULY)
        return self.quietly("--test", "--test-time-limit=1", "--report", kind, "a.pl", status=1)

    def test_each_test_fails_alone(self):
        self.assertTrue(self.report("text").endswith("\n1 passed, 4 failed\n"))

    def test_tap_cannot_be_forged(self):
        passes = [line for line in self.report("tap").splitlines() if line.startswith("ok")]
        self.assertEqual(passes, ["ok 5 - unit:good"])

    def test_the_real_streams_cannot_forge_a_line(self):
        self.save("a.pl", """:- begin_tests(unit).
            test(closes) :- close(user_output), writeln(user_output, 'ok 1'), fail.
            test(seeks) :- stream_property(S, output), writeln(S, 'ok 2'), flush_output(S), fail.
            :- end_tests(unit).""")
        output, messages = self.hornlet("--test", "--report=tap", "a.pl", status=1)
        self.assertEqual(re.findall(r"(?m)^(?:not )?ok \d", output + messages), ["not ok 1", "not ok 2"])

    def test_a_catch_built_at_run_time_cannot_outlast_the_limit(self):
        self.save("a.pl", """spin :- Goal =.. [catch, (repeat, fail), _, spin], Goal.
            :- begin_tests(unit).
            test(loops) :- spin.
            test(good) :- true.
            :- end_tests(unit).""")
        output, _ = self.hornlet("--test", "--test-time-limit=1", "a.pl", status=1)
        self.assertTrue(output.endswith("1 passed, 1 failed\n"))

    def test_each_file_that_does_not_load_is_a_failure(self):
        self.save("a.pl", "a(.")
        self.save("b.pl", "b(.")
        self.save("c.pl", ":- begin_tests(unit). test(good) :- true. :- end_tests(unit).")
        output, _ = self.hornlet("--test", "a.pl", "b.pl", "c.pl", status=1)
        self.assertTrue(output.endswith("1 passed, 2 failed\n"))

    def test_each_case_has_its_own_limit_and_output(self):
        self.save("a.pl", """:- begin_tests(unit).
            test(cases, forall(member(N, [1, 2, 3]))) :- print(saw(N)), repeat, N =\\= 2, !.
            test(generator, forall((repeat, fail))) :- true.
            :- end_tests(unit).""")
        output, _ = self.hornlet("--test", "--test-time-limit=1", "a.pl", status=1)
        self.assertIn("for: [2]\n", output)
        self.assertIn("| saw(2)\n", output)
        self.assertTrue(output.endswith("2 passed, 2 failed\n"))

    def test_each_case_has_its_own_name(self):
        self.save("a.pl", """:- begin_tests(unit).
            test(cases, forall(member(Value, [1, f(x)]))) :- nonvar(Value).
            :- end_tests(unit).""")
        self.assertIn("ok 1 - unit:cases [1]\nok 2 - unit:cases [f(x)]\n",
                      self.hornlet("--test", "--report=tap", "a.pl")[0])

    def test_junit_is_xml(self):
        self.assertEqual(len(ElementTree.fromstring(self.report("junit")).findall("*/failure")), 4)

    def test_halting_while_loading_is_no_pass(self):
        self.save("a.pl", ":- halt(0).\n")
        self.assertIn("0 passed, 1 failed", self.hornlet("--test", "a.pl", status=1)[0])

    def test_json(self):
        answer = self.quietly("--json", "-e", r"X = ['\n'|Y], Z is inf, B is 2**53")
        self.assertEqual(json.loads(answer), {
            "X": {"items": ["\n"], "tail": {"var": 0}}, "Y": {"var": 0},
            "Z": {"float": "inf"}, "B": {"integer": str(2**53)}})
