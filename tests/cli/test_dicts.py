"""Dicts in queries and answers, and the messages for a dot that is a slip."""

from support import CommandLineTest

SLIPS = [
    ("a.b.", "1:2: error: a full stop needs a space"),
    ("a(X) :- X = Y.z.", "1:14: error: Prolog has no methods"),
    ("a(L, X) :- L.append(X), b.", "1:13: error: Prolog has no methods"),
    ("a(X, Y) :- X = Y.a(1, 2).", "1:17: error: Prolog has no methods"),
    ("a(X, Y) :-\n  X = Y.b(Z) :- a(Z, Z).", "2:8: error: a full stop needs a space"),
    ("a --> b{c}.", "1:8: error: a comma is missing"),
    ("a(_{b: 1, b: 2}).", "has the key `b` twice"),
    ("a(K, _{K: 1}).", "each key is an atom or an integer"),
    ("a(D) :- b(D.x),\n  b(D.y).\nb(_).\n:- a(_{x: 1}).", "2:5: error: the dict `_{x:1}` has no"),
]


class Dots(CommandLineTest):
    def test_each_slip_is_named(self):
        for text, message in SLIPS:
            with self.subTest(text):
                self.assertIn(message, self.run_main(text + "\nmain.\n", status=1)[1])

    def test_a_dot_that_ends_a_clause_is_doubted_only_without_other_signs_of_dicts(self):
        program = "a(X, Y) :- X = Y.z.\nmain.\n"
        self.assertIn("1:17: warning: this full stop has no space", self.run_main(program)[1])
        self.assertEqual(self.run_main(program + "b(_{z: 1}).\n"), ("", ""))

    def test_a_directive_has_functions(self):
        self.assertEqual(self.run_main(":- D = _{a: 1}, write(D.a).\nmain.\n"), ("1", ""))

    def test_a_goal_and_a_query_have_functions(self):
        output, _ = self.hornlet("-g", "write(_{a: 1}.a)", "--json", "-e", "X = t{a: 1}.put(2, b)")
        self.assertEqual(output, '1\n{"X":{"tag":"t","pairs":[[2,"b"],["a",1]]}}\n')
