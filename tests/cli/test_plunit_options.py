"""Assertions in tests, warnings of tests, and the options of plunit."""

from support import CommandLineTest

RUN = ["-g", "run_tests", "-t", "halt"]


class Plunit(CommandLineTest):
    def run_unit(self, tests, *options, before="", unit="[]", status=0):
        self.save("t.pl", f"{before}:- begin_tests(u, {unit}).\n{tests}\n"
                  ":- end_tests(u).\n")
        return self.hornlet(*(options or RUN), "t.pl", status=status)[0]

    def test_each_failed_assertion_is_reported_and_the_body_goes_on(self):
        tests = ("test(t) :- catch(assertion(1 == 2), _, true),\n"
                 "    assertion(throw(ball)), fail.")
        for options in [RUN, ["--test"]]:
            with self.subTest(options):
                self.assertRegex(
                    self.run_unit(tests, *options, status=1),
                    r"(?s)assertion: 1==2\n +got: failure\n.*"
                    r"assertion: throw\(ball\)\n +got: the exception ball\n"
                    r" +at: t.pl:3\n +expected: success\n.*0 passed, 1 failed")

    def test_a_time_out_ends_a_test_that_loops_in_a_cleanup(self):
        output = self.run_unit("test(a) :- call_cleanup(true, (repeat, fail)).\n"
                               "test(b).", "--test", "--test-time-limit=0.1", status=1)
        self.assertIn("1 passed, 1 failed", output)

    def test_no_option_excuses_an_assertion(self):
        output = self.run_unit("""
            test(a, fail) :- assertion(fail), fail.
            test(b, error(_)) :- assertion(fail).
            test(c, setup(assertion(fail))).
            test(d, cleanup(assertion(fail))).
            test(e, forall(member(N, [1, 2]))) :- assertion(N == 2).
            """, status=1)
        self.assertTrue(output.endswith("1 passed, 5 failed\n"))

    def test_an_assertion_after_the_tests_throws(self):
        goal = ("run_tests, catch(assertion(1 > 2), "
                "error(assertion_error(Why, _), _), print(Why))")
        self.assertEqual(self.run_unit("test(a).", "-g", goal, "-b"),
                         "1 passed, 0 failed\nfail")

    def test_a_choice_point_counts_as_a_warning(self):
        for options in [RUN, ["--test"]]:
            for policy, status in [("print", 0), ("status", 1), ("halt", 1)]:
                with self.subTest(options=options, policy=policy):
                    self.assertIn("choice point", self.run_unit(
                        "test(a) :- member(_, [1, 2]).", *options,
                        "--on-warning", policy, status=status))

    def test_sto_chooses_the_kind_of_terms(self):
        self.assertEqual(self.run_unit("""
            test(a, fail) :- X = s(X).
            test(b, sto(rational_trees)) :- X = s(X).
            """, unit="[sto(finite_trees)]"), "2 passed, 0 failed\n")
        self.assertIn("option: sto(trees)",
                      self.run_unit("test(a, sto(trees)).", status=1))

    def test_sto_true_finds_a_test_that_needs_cycles(self):
        self.assertIn("1 passed, 1 failed", self.run_unit(
            "test(a) :- X = s(X).\ntest(b, X == 1) :- X = 1.", status=1,
            before=":- set_test_options([sto(true)]).\n"))

    def test_load_never_leaves_units_out_but_not_under_test(self):
        never = ":- set_test_options([load(never)]).\n"
        self.assertEqual(self.run_unit(":- write(x).\ntest(a).", before=never),
                         "0 passed, 0 failed\n")
        self.assertEqual(self.run_unit("test(a).", "--test", before=never),
                         "1 passed, 0 failed\n")

    def test_silent_prints_nothing_of_a_success(self):
        self.assertEqual(self.run_unit(
            "test(a). test(b, blocked(why)).",
            before=":- set_test_options([silent(true)]).\n"), "")

    def test_make_can_run_the_tests(self):
        for when, output in [("manual", ""), ("make", ""),
                             ("make(all)", "1 passed, 0 failed\n")]:
            goal = f"set_test_options([run({when})]), make"
            self.assertEqual(self.run_unit("test(a).", "-g", goal, "-b"),
                             output)

    def test_make_runs_the_tests_of_a_file_that_has_changed(self):
        goal = ("set_test_options([run(make)]), sleep(1.1), "
                "open('t.pl', append, S), nl(S), close(S), make")
        self.assertEqual(self.run_unit("test(a).", "-g", goal, "-b"),
                         "1 passed, 0 failed\n")

    def test_an_unknown_setting_is_refused(self):
        goal = "catch(set_test_options([load(x)]), error(E, _), print(E))"
        self.assertEqual(self.quietly("-g", goal, "-b"),
                         "domain_error(global_test_option,load(x))")
