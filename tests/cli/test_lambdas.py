"""What messages and the debugging tools show of a compiled lambda."""

from support import CommandLineTest


class CompiledLambdas(CommandLineTest):
    def test_an_error_points_inside_the_lambda(self):
        _, messages = self.run_main("""\
:- use_module(library(yall)).
main :- N is 1 + 1,
    catch(true, _, true), maplist([X, Y]>>(
        Y is X + N), [a], _).
""", status=2)
        self.assertIn("4:9: error: `a` is not a number", messages)

    def test_a_proof_shows_the_lambda_as_written(self):
        output, _ = self.run_main("""\
:- use_module(library(yall)).
next(Ys) :- maplist([X, Y]>>succ(X, Y), [1], Ys).
main :- why(next(_)).
""")
        self.assertIn("maplist([X, Y]>>succ(X, Y), [1], [2])", output)
