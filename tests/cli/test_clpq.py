"""library(clpq) and library(clpr) from outside: their answers, and their example."""

from support import ROOT, CommandLineTest


class LinearConstraints(CommandLineTest):
    def answer(self, query):
        self.save("prog.pl", ":- use_module(library(clpq)).\n"
                             "above(X, Z) :- {X >= Y + 1, Y >= Z, X >= Z}.\n")
        return self.quietly("prog.pl", stdin=query + "\n").strip()

    def test_an_answer_speaks_only_of_the_query(self):
        self.assertEqual(self.answer("above(X, Z)."), "{X-Z>=1}.")

    def test_an_equation_is_solved_for_its_left_side(self):
        self.assertEqual(self.answer("{X = 2 * Y + 3}."), "{X=3+2*Y}.")

    def test_a_waiting_product_is_shown_once(self):
        self.assertEqual(self.answer("{X * Y = 3}."), "{-3+X*Y=0}.")

    def test_a_disequation_that_must_hold_is_not_shown(self):
        self.assertEqual(self.answer("{X =\\= 1, X =\\= 5, X > 3}."), "{X>3, X=\\=5}.")

    def test_a_program_may_project_its_own_attribute(self):
        self.save("prog.pl", "project_attributes([X], _) :- put_attr(X, user, projected).\n")
        output = self.quietly("prog.pl", stdin="put_attr(X, user, raw).\n")
        self.assertEqual(output.strip(), "put_attr(X, user, projected).")

    def test_the_mortgage_runs_both_ways(self):
        output = self.quietly("-g", "main", "-t", "halt", ROOT / "programs/mortgage.pl")
        self.assertIn("costs 1234.34 a month", output)
        self.assertIn("repays 97218.33", output)
