"""A program under --test cannot take a failing test away."""

from support import CommandLineTest


class Tampering(CommandLineTest):
    def totals(self, solution):
        self.save("a.plt", f":- begin_tests(a). test(first) :- {solution}. :- end_tests(a).")
        self.save("b.plt", ":- begin_tests(b). test(wrong, fail) :- true. :- end_tests(b).")
        output, _ = self.hornlet("--test", "a.plt", "b.plt", status=1)
        return output.splitlines()[-1]

    def test_a_test_that_is_unloaded_fails(self):
        self.assertEqual(self.totals("unload_file('b.plt')"), "1 passed, 1 failed")

    def test_a_test_outlasts_every_predicate_of_its_unit(self):
        solution = "forall(current_predicate(plunit_b:Each), abolish(plunit_b:Each))"
        self.assertEqual(self.totals(solution), "1 passed, 1 failed")

    def test_a_limit_shows_no_private_name(self):
        self.save("spin.pl", "spin :- spin.\n:- begin_tests(u).\ntest(a) :- spin, nl.\n"
                             ":- end_tests(u).\n")
        _, messages = self.hornlet("--test", "--inference-limit=100000", "spin.pl", status=3)
        self.assertRegex(messages, r"called from a goal at .*spin.pl:3")
