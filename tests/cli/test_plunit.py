"""plunit is tested from outside, because the tests written in Prolog rely on its verdicts."""

from support import CommandLineTest


def unit(*clauses, name="u", options="[]"):
    """The first clause is on line 2."""
    return "\n".join([f":- begin_tests({name}, {options}).", *clauses, f":- end_tests({name}).\n"])


class PlunitTest(CommandLineTest):
    def report(self, text, goal="run_tests", status=0):
        self.save("t.plt", text)
        output, messages = self.hornlet("-g", goal, "-t", "halt", "t.plt", status=status)
        if status == 0:
            self.assertEqual(messages, "")
        return output


class Verdicts(PlunitTest):
    def test_each_kind_of_expectation_can_be_met(self):
        self.assertEqual(self.report(unit(
            "test(fact).",
            "test(plain) :- true.",
            "test(equal, X == 1) :- X = 1.",
            "test(number, X =:= 1.0) :- X = 1.",
            "test(variant, X =@= f(_)) :- X = f(_).",
            "test(conditions, [true(X > 0), true(X < 2)]) :- X = 1.",
            "test(fails, fail) :- 1 = 2.",
            "test(error, error(type_error(evaluable, _))) :- X = a, _ is X.",
            "test(throws, throws(ball(_))) :- throw(ball(1)).",
            "test(all, all(X == [b, a, b])) :- member(X, [b, a, b]).",
            "test(set, set(X == [b, a])) :- member(X, [a, b, a]).",
            "test(nondet, nondet) :- member(_, [1, 2]).",
            "test(cut) :- member(_, [1, 2]), !.",
        )), "13 passed, 0 failed\n")

    def test_each_kind_can_be_missed_and_shows_what_was_expected_and_what_came(self):
        for test, expected, got in [
            ("test(t) :- fail.", "success", "failure"),
            ("test(t) :- throw(ball).", "success", "the exception ball"),
            ("test(t, X == 'A') :- X = \"A\".", "'A'", '"A"'),
            ("test(t, X == 1) :- X = 1, fail.", "1", "failure"),
            ("test(t, [true(X > 0), true(X > 1)]) :- X = 1.", "1>1 to succeed", "failure"),
            ("test(t, fail) :- true.", "failure", "success"),
            ("test(t, fail) :- throw(ball).", "failure", "the exception ball"),
            ("test(t, throws(a)) :- true.", "the exception a", "success"),
            ("test(t, throws(a)) :- fail.", "the exception a", "failure"),
            ("test(t, throws(f(a))) :- throw(f(_)).", "the exception f(a)", "the exception f(_)"),
            ("test(t, error(a)) :- throw(a).", "the exception error(a, _)", "the exception a"),
            ("test(t, all(X == [1, 2])) :- member(X, [2, 1]).", "[1, 2]", "[2, 1]"),
            ("test(t, all(X == [1])) :- member(X, [1, 1]).", "[1]", "[1, 1]"),
            ("test(t, all(X == [])) :- X = 1, throw(ball).", "[]", "the exception ball"),
            ("test(t, set(X == [2, 1])) :- X = 1.", "[1, 2]", "[1]"),
            ("test(t, setup(fail)).", "success", "failure, from its setup option"),
            ("test(t, cleanup(throw(a))).", "success", "the exception a, from its cleanup option"),
            ("test(t, forall(throw(a))).", "success", "the exception a, from its forall option"),
        ]:
            with self.subTest(test):
                self.assertEqual(self.report(unit(test), status=1),
                                 f"t.plt:2: failed: u:t\n    expected: {expected}\n"
                                 f"         got: {got}\n0 passed, 1 failed\n")

    def test_an_unknown_or_contradictory_option_fails_the_test(self):
        for options, blamed in [("eror(x)", "eror(x)"), ("[fail, true(1 < 2)]", "true(1<2)")]:
            with self.subTest(options):
                output = self.report(unit(f"test(t, {options})."), status=1)
                self.assertIn(f"option: {blamed}\n", output)

    def test_an_error_is_traced_to_the_line_that_raised_it(self):
        program = unit("test(t) :- half(a, _).") + "half(X, Y) :-\n    Y is X / 2.\n"
        self.assertIn("at: t.plt:5\n", self.report(program, status=1))

    def test_a_choice_point_passes_with_a_warning(self):
        output = self.report(unit("test(t) :- member(_, [1, 2])."))
        self.assertRegex(output, r"(?s)\At.plt:2: warning: u:t\n.*choice point.*1 passed, 0 failed")

    def test_a_cyclic_or_shared_value_is_shown_in_part(self):
        output = self.report(unit(
            "test(cyclic, X == a) :- X = f(X, X).",
            "test(shared, X == a) :- length(L, 99), foldl(twin, L, x, X).",
            "twin(_, T, T-T)."), status=1)
        self.assertTrue(output.endswith("0 passed, 2 failed\n"))
        self.assertLess(len(output), 10000)

    def test_forall_runs_each_case_and_names_the_one_that_fails(self):
        output = self.report(unit("test(t, [forall(between(1, 3, X)), true(X \\== 2)])."), status=1)
        self.assertIn("for: [2]\n", output)
        self.assertTrue(output.endswith("2 passed, 1 failed\n"))

    def test_skipped_tests_are_counted_apart(self):
        output = self.report(unit(
            "test(a, blocked(slow)) :- halt(7).",
            "test(b, condition(fail)) :- halt(7).",
            "test(c, fixme(later)) :- fail.",
            "test(d, fixme(mended)).",
        ) + unit("test(e) :- halt(7).", name="v", options="[condition(fail)]"))
        self.assertIn("it is blocked: slow", output)
        self.assertTrue(output.endswith("1 passed, 0 failed, 4 skipped\n"))

    def test_setup_and_cleanup_surround_the_tests_whatever_they_do(self):
        output = self.report(unit(
            "test(a, [setup(X = 1), cleanup(write(X-Y))]) :- Y is X + 1.",
            "test(b, [cleanup(write(' b ')), throws(ball)]) :- throw(ball).",
            options="[setup(write('in ')), cleanup(write(out))]"))
        self.assertEqual(output, "in 1-2 b out\n2 passed, 0 failed\n")


class Units(PlunitTest):
    TWO = unit("test(a).", "test(b).", "test(c).") + unit("test(a).", name="v")

    def test_a_unit_sees_what_is_around_it_and_keeps_its_own_to_itself(self):
        self.assertEqual(self.report(
            "who(user).\ntest(mine).\n"
            + unit("who(u).", "test(own, X == u) :- who(X).", "test(outer) :- test(mine).",
                   unit("test(nested, X == u) :- who(X).", name="inner"), "test(after) :- who(u).")
            + unit("test(outer, X == user) :- who(X).", name="v")), "5 passed, 0 failed\n")

    def test_run_tests_can_choose(self):
        for which, count in [("v", 1), ("u:b", 1), ("u:[a, c]", 2), ("[u, v]", 4)]:
            with self.subTest(which):
                self.assertEqual(self.report(self.TWO, f"run_tests({which})"),
                                 f"{count} passed, 0 failed\n")

    def test_choosing_what_does_not_exist_is_an_error(self):
        for which in ["w", "u:z"]:
            goal = f"catch(run_tests({which}), error(existence_error(unit_test, W), _), print(W))"
            self.assertEqual(self.report(self.TWO, goal), which)

    def test_reloading_a_file_replaces_its_tests(self):
        self.assertEqual(self.report(self.TWO, "consult(t), run_tests"), "4 passed, 0 failed\n")

    def test_two_files_may_use_one_unit_name(self):
        self.save("other.pl", unit("test(a)."))
        self.assertEqual(self.report(self.TWO, "consult(other), run_tests(u)"),
                         "4 passed, 0 failed\n")

    def test_a_mismatched_end_is_a_located_error(self):
        self.save("t.plt", ":- begin_tests(u).\n:- end_tests(v).\n")
        self.assertIn("t.plt:2:4: error:", self.hornlet("-b", "t.plt", status=1)[1])

    def test_tests_made_by_term_expansion_run(self):
        self.assertEqual(self.report("term_expansion(pair, [test(a), test(b)]).\n" + unit("pair.")),
                         "2 passed, 0 failed\n")

    def test_load_test_files_finds_the_tests_beside_a_program(self):
        self.save("p.pl", "p(1).\n")
        self.save("p.plt", unit("test(a) :- p(1)."))
        self.assertEqual(self.quietly("-g", "load_test_files([]), run_tests", "-t", "halt", "p.pl"),
                         "1 passed, 0 failed\n")

    def test_the_command_that_graders_use(self):
        self.save("tests.plt", ":- use_module(library(plunit)).\n"
                  "pending :- current_prolog_flag(argv, Words), memberchk('--all', Words).\n"
                  + unit("test(a, [condition(pending), true(X == 1)]) :- answer(X)."))
        command = "-f solution.pl -s tests.plt -g run_tests,halt -t halt(1) --on-error=status -- --all"
        for answer, status, totals in [(1, 0, "1 passed, 0 failed"), (2, 1, "0 passed, 1 failed")]:
            self.save("solution.pl", f"answer({answer}).\n")
            output, _ = self.hornlet(*command.split(), status=status)
            self.assertEqual(output.splitlines()[-1], totals)
