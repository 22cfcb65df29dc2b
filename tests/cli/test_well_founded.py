"""Undefined answers from outside: at the prompt, under -e, as JSON, and in the example."""

import json

from support import ROOT, CommandLineTest

GAME = ROOT / "programs/game.pl"


class UndefinedAnswers(CommandLineTest):
    def test_the_example_tells_draws_from_wins_and_losses(self) -> None:
        output = self.quietly("-g", "main", "-t", "halt", GAME)
        self.assertEqual(output.split()[2::3], "drawn drawn won lost lost won".split())

    def test_the_prompt_shows_the_residual_program_and_the_condition(self) -> None:
        output = self.quietly(GAME, stdin="X = a, win(X).\n")
        self.assertEqual(output.strip().splitlines(), [
            "% WFS residual program",
            "    win(a) :-", "        tnot(win(b)).",
            "    win(b) :-", "        tnot(win(a)).",
            "X = a,", "win(a)."])

    def test_a_condition_does_not_reach_the_next_query(self) -> None:
        output = self.quietly(GAME, stdin="undefined.\nwin(c).\n")
        self.assertEqual(output.split(), ["undefined.", "true."])

    def test_each_line_of_answers_has_its_own_condition(self) -> None:
        output = self.quietly(GAME, "-e", "member(X, [a, c, d]), win(X)")
        self.assertEqual(output, "X = a, win(a)\nX = c\n")

    def test_json_marks_an_undefined_answer(self) -> None:
        output = self.quietly(GAME, "--json", "-e", "X = 1, undefined")
        self.assertEqual(json.loads(output), {"X": 1, "$undefined": "undefined"})
