"""help/1, apropos/1 and the reference, which all come from the comments in the sources."""

import os
import subprocess
import sys

from support import HORNLET, ROOT, CommandLineTest


class Help(CommandLineTest):
    def ask(self, goal):
        return self.quietly("-g", goal, "-t", "halt")

    def test_a_predicate_in_prolog_has_its_mode_sentence_and_example(self):
        self.assertEqual(self.ask("help(append/3)"),
                         "append(?Front, ?Back, ?Whole) is nondet.\n"
                         "    Whole is Front followed by Back.\n"
                         "        ?- append([a], [b, c], Whole).\n"
                         "        Whole = [a, b, c].\n")

    def test_a_predicate_in_c_has_its_summary(self):
        for topic in "var", "var/1", '"var"', "var(_)":
            self.assertEqual(self.ask(f"help({topic})"),
                             "var(@Term)\n    Term is an unbound variable.\n")

    def test_a_name_gives_every_arity(self):
        modes = [line for line in self.ask("help(call)").splitlines() if line.startswith("call(")]
        self.assertEqual([mode.count(",") for mode in modes[:8]], list(range(8)))

    def test_a_shared_description_is_printed_once(self):
        self.assertEqual(self.ask("help(call)").count("Runs Goal"), 1)

    def test_a_grammar_rule_names_the_library_that_it_needs(self):
        self.assertIn("use_module(library(dcg/basics))", self.ask("help(blanks//0)"))

    def test_punctuation_is_a_name_too(self):
        self.assertIn("','(:First, :Second)", self.ask("help(',')"))

    def test_a_slip_gets_the_nearest_name(self):
        self.assertEqual(self.ask("help(lenght)"), "No help for lenght. Did you mean length/2?\n")
        self.assertEqual(self.ask("help(var/3)"), "No help for var/3. Did you mean var/1?\n")
        self.assertEqual(self.ask("help(qqqq)"), "No help for qqqq. Try apropos(qqqq).\n")

    def test_a_bad_topic_is_an_error(self):
        for topic, error in ("_", "instantiation_error"), ("1", "type_error(atom,1)"):
            self.assertEqual(self.ask(f"catch(help({topic}), error(E, _), print(E))"), error)

    def test_help_alone_says_how_to_ask(self):
        self.assertIn("apropos(sort).", self.ask("help"))

    def test_apropos_searches_names_and_descriptions_in_any_case(self):
        self.assertRegex(self.ask("apropos('UNBOUND')"), r"(?m)^var/1 +Term is an unbound")
        self.assertRegex(self.ask("apropos(keysor)"), r"(?m)^keysort/2 ")
        self.assertEqual(self.ask("apropos(qqqq)"), "Nothing mentions qqqq.\n")

    def test_a_program_can_define_its_own_help(self):
        program = "help :- write(a).\nhelp(X) :- write(X).\nmain :- help, help(b).\n"
        self.assertEqual(self.run_main(program), ("ab", ""))

    def test_every_public_predicate_has_a_mode_line_and_a_sentence(self):
        self.assertEqual(self.ask("forall(manual:undocumented(Each), (print(Each), nl))"), "")

    def test_the_reference_is_up_to_date(self):
        made = subprocess.run([sys.executable, ROOT / "docs/make-reference"], check=True,
                              env={**os.environ, "HORNLET": HORNLET}, stdout=subprocess.PIPE).stdout
        self.assertTrue(made == (ROOT / "docs/reference.md").read_bytes(),
                        "run: docs/make-reference > docs/reference.md")
