"""Rationals from outside: in JSON answers, and absent from strict ISO mode."""

import json

from support import CommandLineTest


class Rationals(CommandLineTest):
    def test_json_keeps_a_fraction_exact(self):
        answer = self.quietly("--json", "-e", "X is -1 rdiv 3, Y is 4 rdiv 2")
        self.assertEqual(json.loads(answer), {"X": {"rational": "-1r3"}, "Y": 2})

    def test_strict_mode_has_none(self):
        goal = ("catch(_ is rdiv(1, 3), error(Function, _), true), "
                "catch(number_chars(_, ['1', r, '3']), error(syntax_error(_), _), Text = refused), "
                "write(Function-Text)")
        self.assertEqual(self.quietly("--iso", "-g", goal, "-t", "halt"),
                         "type_error(evaluable,rdiv/2)-refused")
