"""library(chr) from outside: answers, modules, reloading, mistakes, the trace and --check."""

from support import ROOT, CommandLineTest

IMPORT = ":- use_module(library(chr)).\n"
GCD = IMPORT + """:- chr_constraint gcd/1.
gcd(0) <=> true.
step @ gcd(N) \\ gcd(M) <=> N =< M | L is M - N, gcd(L).
"""


class Rules(CommandLineTest):
    def test_each_query_starts_with_an_empty_store_and_shows_it(self):
        self.save("prog.pl", GCD)
        output = self.quietly("prog.pl", stdin="gcd(9), gcd(6).\nX = 1, gcd(4).\n")
        self.assertEqual(output.split(), "gcd(3). X = 1, gcd(4).".split())

    def test_a_json_answer_has_the_store(self):
        self.save("prog.pl", GCD)
        output = self.quietly("--json", "-e", "gcd(2)", "prog.pl")
        self.assertEqual(output, '{"$goals":[{"functor":"gcd","args":[2]}]}\n')

    def test_a_hidden_constraint_is_shown_with_its_module(self):
        self.save("prog.pl", ":- module(m, [go/0]).\n" + GCD + "go :- gcd(2).\n")
        output = self.quietly("-e", "go, \\+ current_chr_constraint(_)", "prog.pl")
        self.assertEqual(output, "m:gcd(2)\n")

    def test_a_reloaded_file_starts_afresh(self):
        self.save("prog.pl", GCD)
        output = self.quietly("-e", "gcd(9), consult(prog), gcd(8), gcd(6)", "prog.pl")
        self.assertEqual(output, "gcd(2)\n")

    def test_the_arrows_are_free_in_another_file(self):
        self.save("prog.pl", GCD)
        self.save("logic.pl", "a <=> b.\n")
        self.assertEqual(self.quietly("-e", "a <=> X", "prog.pl", "logic.pl"), "X = b\n")

    def test_a_mistake_is_reported_at_its_line_and_costs_only_that(self):
        for text, words in [
            ("lcm(_) <=> true.", "not a declared constraint"),
            ("gcd(_, _) <=> true.", "there is a constraint gcd/1"),
            ("gcd(_) <=> true pragma quick.", "no pragma `quick`"),
            ("gcd(_) <=> true pragma passive(_).", "names no head"),
            ("gcd(_) # 1 <=> true.", "cannot label"),
            ("gcd(_) \\ gcd(_) ==> true.", "removes nothing"),
            ("_ <=> true.", "cannot be a variable"),
            ("gcd(_) <=> 3.", "not a goal"),
            ("name @ gcd(1).", "not a CHR rule"),
            (":- chr_constraint gcd/1.", "declared twice"),
            (":- chr_constraint lcm(int).", "does not declare"),
            (":- chr_constraint lcm(+integer).", "type `integer` is not defined"),
            (":- chr_constraint atom/1.", "built-in"),
            (":- chr_constraint both/0. both.", "has clauses too"),
            (":- chr_constraint n(+int). n(a) <=> true.", "not of the type `int`"),
            ("f() <=> true.", "cannot be `f()`"),
            (":- chr_constraint f().", "does not declare"),
            (":- chr_constraint lcm(f()).", "does not declare"),
            (":- chr_constraint lcm(+f()).", "type `f()` is not defined"),
            (":- chr_type f().", "does not define"),
            (":- chr_type t ---> f. :- chr_constraint n(+t). n(f()) <=> true.", "not of the type"),
            (":- chr_type loop == loop.", "is not defined"),
            (":- chr_option(debug, maybe).", "one of on, off"),
        ]:
            with self.subTest(text):
                self.save("prog.pl", GCD + text + "\n")
                output, errors = self.hornlet("prog.pl", stdin="gcd(9), gcd(6).\n", status=1)
                self.assertRegex(errors, r"^prog.pl:5:\d+: error: ")
                self.assertIn(words, errors)
                self.assertEqual(output.strip(), "gcd(3).")

    def test_the_trace_names_the_rule_that_fires(self):
        self.save("prog.pl", GCD)
        _, errors = self.hornlet("-e", "chr_trace, gcd(2), gcd(2), chr_notrace, gcd(7)", "prog.pl")
        self.assertIn("(1) Apply: step @ gcd(2) # <1> \\ gcd(2) # <2> <=> 2=<2 | ", errors)
        self.assertIn("(2) Remove: gcd(0) # <3>\n", errors)
        self.assertNotIn("gcd(7)", errors)

    def test_check_knows_constraints_and_what_rules_assert(self):
        self.save("prog.pl", GCD + "gcd(N) ==> assertz(seen(N)).\nmain :- gcd(2), seen(_).\n")
        self.assertEqual(self.quietly("--check", "prog.pl"), "")

    def test_check_still_looks_at_the_clauses(self):
        self.save("prog.pl", GCD + "main :- gdc(2).\n")
        _, errors = self.hornlet("--check", "prog.pl", status=1)
        self.assertIn("gdc/1 is not defined", errors)

    def test_the_example_finds_the_shortest_routes(self):
        output = self.quietly("-g", "main", "-t", "halt", ROOT / "programs/routes_chr.pl")
        self.assertEqual(output.splitlines()[-1], "9 km: [ash,birch,cedar,damson]")
