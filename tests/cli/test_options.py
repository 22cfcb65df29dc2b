"""The options, the batch modes and the exit statuses."""

from support import COLOURS, CommandLineTest


class Goals(CommandLineTest):
    def test_goals_run_in_order_after_all_files(self):
        self.save("a.pl", ":- write(loaded).\n")
        self.assertEqual(self.quietly("-g", "write(1)", "-b", "a.pl", "-g", "write(2)."), "loaded12")

    def test_a_failed_goal_stops_the_run(self):
        self.assertEqual(self.hornlet("-g", "fail", "-g", "write(no)", status=1),
                         ("", "error: the goal `fail` failed\n"))

    def test_an_uncaught_exception_exits_2(self):
        self.assertEqual(self.hornlet("-g", "throw(oops)", status=2),
                         ("", "error: nothing caught the exception `oops`\n"))

    def test_a_goal_that_does_not_parse_exits_2(self):
        for goal in ["write(a", "write(a). write(b).", "", "% nothing"]:
            with self.subTest(goal):
                output, messages = self.hornlet("-g", goal, status=2)
                self.assertEqual(output, "")
                self.assertRegex(messages, "^error: ")

    def test_the_last_toplevel_goal_replaces_the_prompt(self):
        self.assertEqual(self.quietly("-t", "write(a)", "-t", "write(b)", stdin="write(c).\n"), "b")
        self.hornlet("-t", "fail", status=1)

    def test_halt_runs_its_hooks_and_gives_its_status(self):
        self.assertEqual(self.quietly("-g", "at_halt(write(a)), at_halt(write(b)), halt(7)", status=7),
                         "ba")

    def test_abort_ends_a_batch_run(self):
        self.assertEqual(self.hornlet("-g", "abort", "-g", "write(no)", status=1)[0], "")


class Evaluation(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.save("c.pl", COLOURS)

    def test_one_answer_a_line(self):
        self.assertEqual(self.quietly("c.pl", "-e", "colour(X), atom_length(X, N)"),
                         "X = red, N = 3\nX = green, N = 5\nX = blue, N = 4\n")

    def test_no_answer_exits_1(self):
        self.assertEqual(self.quietly("c.pl", "-e", "colour(pink)", status=1), "false\n")
        self.assertEqual(self.quietly("c.pl", "-e", "colour(pink)", "--count", status=1), "0\n")

    def test_the_limit_does_not_look_for_one_more(self):
        self.assertEqual(self.quietly("-e", "X = 1 ; throw(too_far)", "--limit=1"), "X = 1\n")
        self.assertEqual(self.quietly("-e", "repeat", "--limit", "5", "--count"), "5\n")

    def test_a_cycle_stays_on_its_line(self):
        self.assertEqual(self.quietly("-e", "X = f(Y), Y = g(Y)"),
                         "X = f(_S1), _S1 = g(_S1), Y = g(_S1)\n")


class Policies(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.save("error.pl", "a b.\n:- write(went_on).\n")
        self.save("warning.pl", "a(X).\n:- write(went_on).\n")

    def test_errors(self):
        for option, output, status in [("-q", "went_on", 1), ("--on-error=print", "went_on", 0),
                                       ("--on_error=halt", "", 1)]:
            with self.subTest(option):
                self.assertEqual(self.hornlet(option, "-b", "error.pl", status=status)[0], output)

    def test_warnings(self):
        for option, output, status in [("-q", "went_on", 0), ("--on-warning=status", "went_on", 1),
                                       ("--on-warning=halt", "", 1)]:
            with self.subTest(option):
                self.assertEqual(self.hornlet(option, "-b", "warning.pl", status=status)[0], output)

    def test_an_explicit_status_is_kept(self):
        self.hornlet("-g", "halt(0)", "error.pl")


class Arguments(CommandLineTest):
    SHOW = ":- initialization(main, main).\nmain(Arguments) :- writeq(Arguments).\n"

    def test_words_after_the_files_go_to_the_program(self):
        self.save("show.pl", self.SHOW)
        self.assertEqual(self.quietly("show.pl", "a", "-q", "b.pl"), "[a,'-q','b.pl']")
        self.assertEqual(self.quietly("show.pl", "--", "--help", "é"), "['--help',é]")

    def test_a_script_gets_everything(self):
        self.save("show", "#!/usr/bin/env hornlet\n" + self.SHOW)
        self.assertEqual(self.quietly("show", "--help", "b.pl"), "['--help','b.pl']")

    def test_the_status_of_a_script(self):
        self.save("fails.pl", ":- initialization(fail, main).\n")
        self.hornlet("fails.pl", status=1)
        self.save("throws.pl", ":- initialization(throw(oops), main).\n")
        self.hornlet("throws.pl", status=2)

    def test_the_first_file_loads_first(self):
        self.save("a.pl", ":- write(a).\n")
        self.save("b.pl", ":- write(b).\n")
        self.assertEqual(self.quietly("-b", "-O", "-s", "b.pl", "-f", "a.pl"), "ab")

    def test_a_missing_file_stops_the_run(self):
        self.assertEqual(self.hornlet("-g", "write(no)", "nowhere.pl", status=1),
                         ("", "error: the file `nowhere.pl` does not exist\n"))


class Settings(CommandLineTest):
    def test_iso_reads_double_quotes_as_codes(self):
        self.assertEqual(self.quietly("-e", 'X = "a"'), 'X = "a"\n')
        self.assertEqual(self.quietly("--iso", "-e", 'X = "a"'), "X = [97]\n")

    def test_iso_rounds_a_half_upwards(self):
        goal = "member(X, [-2.5, 2.5, -2.6, -0.5, 0.49999999999999994]), Y is round(X)"
        goal = f"findall(Y, ({goal}), Ys), write(Ys)"
        self.assertEqual(self.quietly("--iso", "-g", goal, "-t", "halt"), "[-2,3,-3,0,0]")
        self.assertEqual(self.quietly("-g", goal, "-t", "halt"), "[-3,3,-3,-1,0]")

    def test_iso_has_a_quantifier_only_in_front_of_the_goal_of_bagof(self):
        self.save("prog.pl", "inner(Xs) :- bagof(X, (true, Y^(X = Y)), Xs).\n")
        for goal in ["inner(_)", "_^true"]:
            caught = f"catch({goal}, error(Error, _), writeq(Error))"
            self.assertEqual(self.quietly("--iso", "-g", caught, "-t", "halt", "prog.pl"),
                             "existence_error(procedure,(^)/2)")
        self.assertEqual(self.quietly("--iso", "-e", "setof(_X, _Y^member(_X-_Y, [b-1, a-2]), S)"),
                         "S = [a, b]\n")

    def test_the_library_works_under_iso(self):
        self.assertEqual(self.quietly("--iso", "-e", "sub_term(X, f(a))"), "X = f(a)\nX = a\n")
        self.assertEqual(self.quietly("--iso", "-g", "portray_clause(f(X, X, _))", "-t", "halt"),
                         "f(A, A, _).\n")

    def test_the_stack_limit(self):
        self.assertEqual(self.quietly("--stack-limit=64M", "-e", "current_prolog_flag(stack_limit, L)"),
                         "L = 67108864\n")

    def test_help_and_version(self):
        self.assertRegex(self.quietly("--help"), r"(?s)^Usage: hornlet.*\n  --limit N +with -e")
        self.assertRegex(self.quietly("--version"), r"^Hornlet \d+\.\d+\.\d+\n$")

    def test_bad_usage_names_the_option(self):
        for arguments in [["--frobnicate"], ["-g"], ["--count"], ["--limit", "many", "-e", "true"],
                          ["--stack-limit=12x"], ["--on-error=never"], ["--iso=yes"],
                          ["-e", "true", "-e", "true"]]:
            with self.subTest(arguments):
                output, messages = self.hornlet(*arguments, status=2)
                self.assertEqual(output, "")
                self.assertIn("`%s`" % arguments[0].split("=")[0], messages)
                self.assertIn("--help", messages)
