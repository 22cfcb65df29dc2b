"""library(clpb) from outside: its answers at the prompt, and its example."""

from support import ROOT, CommandLineTest


class BooleanConstraints(CommandLineTest):
    def answer(self, query):
        self.save("prog.pl", ":- use_module(library(clpb)).\n")
        return " ".join(self.quietly("prog.pl", stdin=query + "\n").split())

    def test_a_variable_is_shown_as_a_function_of_atoms(self):
        self.assertEqual(self.answer("sat(1#X#a#b)."), "sat(X=:=a#b).")

    def test_a_free_variable_is_shown_to_be_boolean(self):
        self.assertEqual(self.answer("taut(X * ~X, T)."), "T = 0, sat(X=:=X).")

    def test_an_answer_leaves_out_the_inner_wires(self):
        self.save("gates.pl", "nand(X, Y, Z) :- sat(Z =:= ~(X*Y)).\n"
                              "xor(X, Y, Z) :- nand(X, Y, A), nand(X, A, B), nand(Y, A, C),\n"
                              "    nand(B, C, Z).\n")
        self.assertEqual(self.answer("[gates], xor(x, y, Z)."), "sat(Z=:=x#y).")

    def test_a_flag_shows_the_diagram(self):
        shown = self.answer("set_prolog_flag(clpb_residuals, bdd), sat(X#Y).")
        self.assertEqual(shown.replace(" ", ""),
                         "node(3)-(v(X,0)->node(2);node(1)),node(1)-(v(Y,1)->true;false),"
                         "node(2)-(v(Y,1)->false;true).")

    def test_the_puzzles_are_solved(self):
        output = self.quietly("-g", "main", "-t", "halt", ROOT / "programs/knights.pl")
        self.assertEqual(output, "1: [knight,knight]\n2: [knave,knight,knave]\n"
                                 "3: [unknown,unknown,knave]\n")
