"""The layout, the place and the wording of messages."""

from support import CommandLineTest

WORDING = {
    "atom_length(_, _)": "atom_length/2 needs a value, but got a variable that has no value yet",
    "arg(x, f(a), _)": "arg/3 needs an integer, but got `x`",
    "op(1201, xfx, a)": "op/3 needs a priority from 0 to 1200, but got `1201`",
    "X is foo + 1": "`foo` is not a number",
    "X is foo(1)": "foo/1 is not an arithmetic function",
    "X is 1 / 0": "division by zero",
    "nonsense(1)": "the predicate nonsense/1 is not defined",
    "open(nowhere, read, _)": "the file `nowhere` does not exist",
    "write(nowhere, a)": "`nowhere` is not an open stream",
    "get_char(user_output, _)": "cannot read from `user_output`, which is open for writing",
    "assertz(atom(_))": "atom/1 is built in, and cannot be changed",
    "throw(error(_, _))": "nothing caught the exception `error(_, _)`",
    "throw(error(type_error(_, 1), 2))": "the goal needs `_`, but got `1`",
}


class Layout(CommandLineTest):
    def test_a_syntax_error_counts_columns_in_characters(self):
        self.assertEqual(self.run_main("main.\ncafé(é b).\n", status=1)[1].splitlines()[:3], [
            "prog.pl:2:8: error: an operator, a comma or a full stop is missing before this",
            "  2 | café(é b).",
            "    |        ^"])

    def test_a_singleton_is_underlined_after_a_tab(self):
        self.assertEqual(self.run_main("main :-\n\tvar(Lonely), var(_Quiet).\n")[1].splitlines()[:3], [
            "prog.pl:2:6: warning: the variable `Lonely` appears only once in this clause",
            "  2 |     var(Lonely), var(_Quiet).",
            "    |         ^^^^^^"])

    def test_an_error_shows_its_goal_and_its_callers(self):
        program = ("main :- halve(4, _), nl.\n"
                   "halve(N, H) :-\n    Zero is 0,\n    H is N / Zero.\n")
        self.assertEqual(self.run_main(program, status=2)[1].splitlines(), [
            "prog.pl:4:5: error: division by zero",
            "  4 |     H is N / Zero.",
            "    |     ^^^^^^^^^^^^^",
            "note: the goal was `_ is 4/0`",
            "note: called from main/0 at prog.pl:1:9"])

    def test_a_call_in_a_grammar_rule_is_located(self):
        program = "main :- phrase(a, [x]).\na --> [x],\n  {true}, missing, a.\n"
        self.assertIn("prog.pl:3:11: error: the predicate missing/2", self.run_main(program, status=2)[1])

    def test_a_directive_is_blamed_not_the_clause_that_consults_it(self):
        self.save("inner.pl", "\n:- nonsense.\n")
        self.assertRegex(self.run_main("main :- [inner], nl.\n", status=1)[1], r"^inner\.pl:2:1: error")


class Wording(CommandLineTest):
    def test_errors(self):
        for goal, text in WORDING.items():
            with self.subTest(goal):
                self.assertEqual(self.hornlet("-g", goal, status=2)[1].splitlines()[0], "error: " + text)

    def test_print_message(self):
        goal = ("print_message(warning, format('~w!', [a])), print_message(silent, b), "
                "print_message(informational, format(c, []))")
        self.assertEqual(self.hornlet("-b", "-g", goal), ("", "warning: a!\n% c\n"))
        self.assertEqual(self.hornlet("-b", "-q", "-g", goal), ("", "warning: a!\n"))


class Safety(CommandLineTest):
    def test_huge_terms_are_clipped(self):
        for making in ["T = f(T, T)", "T = [a|T]", "numlist(1, 100000, T)", "functor(T, f, 100000)",
                       "T is 10 ** 10000", "format(atom(T), '~*c', [100000, 0'a])"]:
            with self.subTest(making):
                messages = self.hornlet("-g", making + ", throw(T)", status=2)[1]
                self.assertRegex(messages, r"^error: nothing caught the exception `.{1,170}`\n$")
                self.assertIn("...", messages)

    def test_a_huge_line_is_clipped_around_the_fault(self):
        messages = self.run_main("main.\np([" + "a," * 50000 + "b c" + ",a" * 50000 + "]).\n", status=1)[1]
        _, line, carets = messages.splitlines()[:3]
        self.assertIn("prog.pl:2:100006: ", messages)
        self.assertLess(len(line), 200)
        self.assertEqual(line[carets.index("^")], "c")

    def test_control_characters_are_not_passed_on(self):
        program = "p(X, '\x1b[2J\x07\x9b\u202e').\nmain :- consult('\x1b[2J').\n"
        messages = self.run_main(program, status=2)[1]
        self.assertIn("[2J", messages)
        self.assertNotRegex(messages, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
