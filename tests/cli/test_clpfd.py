"""library(clpfd) from outside: importing it, its answers at the prompt, and its programs."""

import json

from support import ROOT, CommandLineTest

IMPORT = ":- use_module(library(clpfd)).\n"


class Constraints(CommandLineTest):
    def test_the_operators_come_with_the_import(self):
        show = "( current_op(P, _, #=) -> print(P) ; print(none) ), nl"
        output = self.quietly("-g", show, "-g", "use_module(library(clpfd))", "-g", show,
                              "-t", "halt")
        self.assertEqual(output, "none\n700\n")

    def test_the_prompt_shows_what_is_left(self):
        self.save("prog.pl", IMPORT)
        output = self.quietly("prog.pl", stdin="X #> 3, X #< 7.\nX #= Y + 2.\n")
        self.assertEqual(output.split(), "X in 4..6. Y+2#=X.".split())

    def test_a_clause_is_shown_as_it_was_written(self):
        self.save("prog.pl", IMPORT + "next(X, Y) :- Y #= X + 1.\n")
        output = self.quietly("-g", "listing(next), why(next(1, _))", "-t", "halt", "prog.pl")
        self.assertIn("next(X, Y) :-\n    Y#=X+1.\n", output)
        self.assertIn("2#=1+1", output)
        self.assertNotIn("integer", output)

    def test_fifty_queens_attack_no_other(self):
        rows = json.loads(self.quietly("-g", "main", "-t", "halt",
                                       ROOT / "programs/queens_clpfd.pl"))
        self.assertEqual(sorted(rows), list(range(1, 51)))
        for slope in (1, -1):
            self.assertEqual(len({row + slope * column for column, row in enumerate(rows)}), 50)

    def test_the_sudoku_is_solved(self):
        output = self.quietly("-g", "main", "-t", "halt", ROOT / "programs/sudoku.pl")
        rows = [line.split() for line in output.splitlines()]
        self.assertEqual(rows[0], list("534678912"))
        for line in [*rows, *zip(*rows)]:
            self.assertEqual(sorted(line), list("123456789"))
