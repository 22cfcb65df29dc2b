"""The toplevel when its input is not a terminal."""

from support import COLOURS, CommandLineTest

# Each answer is what SWI-Prolog 9 prints, except that fresh names avoid those of the query.
ANSWERS = {
    "var(X)": "true",
    "X = Y, Y = Z, W = f(X)": "X = Y, Y = Z,\nW = f(Z)",
    "X = 1, Y = 2, Z = 1": "X = Z, Z = 1,\nY = 2",
    "X = 1.0, Y = 1": "X = 1.0,\nY = 1",
    "dif(A, b)": "dif(A, b)",
    "dif(f(X, Y, Z), f(a, b, c)), Y = b": "Y = b,\ndif(f(X, Z), f(a, c))",
    "freeze(X, write(a))": "freeze(X, write(a))",
    "when((nonvar(X), nonvar(Y)), nl), X = 1": "X = 1,\nwhen(nonvar(Y), nl)",
    "length(L, 1), maplist(dif(a), L)": "L = [_A],\ndif(_A, a)",
    "_X = 1": "_X = 1",
    "length(L, 2)": "L = [_, _]",
    "length(L, 2), M = f(L)": "L = [_A, _B],\nM = f([_A, _B])",
    "copy_term(f(Q, Q, _), T), _A = 1": "T = f(_B, _B, _),\n_A = 1",
    "X = (a:-b), Y = (a,b), Z = a+b, W = (a=b)": "X = (a:-b),\nY = (a, b),\nZ = a+b,\nW = (a=b)",
    "X = (+), Y = [+], Z = '|'": "X = (+),\nY = [+],\nZ = ('|')",
    "X = 'a b', Y = \"c\\n\"": "X = 'a b',\nY = \"c\\n\"",
    "X = '#'": "X = # ",
    "X = f(Y), Y = g(X)": "X = f(g(X)),\nY = g(X)",
    "X = [a|X], Y = f(X)": "X = [a|X],\nY = f(X)",
    "X = f(X), Y = f(Y)": "X = Y, Y = f(Y)",
    "X = f(Y, Y), Y = g(Y)": "X = f(_S1, _S1), % where\n    _S1 = g(_S1),\nY = g(_S1)",
    "write(hello)": "hello\ntrue",
    "write(hello), fail": "hello\nfalse",
}


class Toplevel(CommandLineTest):
    def ask(self, text):
        self.save("c.pl", COLOURS)
        return self.quietly("c.pl", stdin=text)

    def test_answers(self):
        for query, answer in ANSWERS.items():
            with self.subTest(query):
                self.assertEqual(self.ask(query + ".\n"), answer + ".\n\n")

    def test_a_long_list_is_whole(self):
        self.assertEqual(self.ask("numlist(1, 5000, L).\n"), f"L = {list(range(1, 5001))}.\n\n")

    def test_semicolons_and_the_star(self):
        every = "X = red ;\nX = green ;\nX = blue.\n\n"
        self.assertEqual(self.ask("colour(X).\n;\n;\n"), every)
        self.assertEqual(self.ask("colour(X). ; ;\n"), every)
        self.assertEqual(self.ask("colour(X). % all\n*\n"), every)
        self.assertEqual(self.ask("X = 1 ; fail.\n;\n"), "X = 1 ;\nfalse.\n\n")

    def test_any_other_line_stops(self):
        for line in ["", "\n", ".\n", "% no more\n"]:
            with self.subTest(line):
                self.assertEqual(self.ask(f"colour(X).\n{line}Y = 1.\n"), "X = red .\n\nY = 1.\n\n")

    def test_spare_semicolons_are_skipped(self):
        self.assertEqual(self.ask("X = 1.\n;\n;\nY = 2.\n"), "X = 1.\n\nY = 2.\n\n")

    def test_queries_need_not_match_lines(self):
        self.assertEqual(self.ask("X = 1. Y = [1.5, % one.\n'a.\nb'\n].\n?- true."),
                         "X = 1.\n\nY = [1.5, 'a.\\nb'].\n\ntrue.\n\n")

    def test_a_query_reads_the_lines_after_it(self):
        self.assertEqual(self.ask("read(X).\nhello.\nY = 1.\n"), "X = hello.\n\nY = 1.\n\n")

    def test_mistakes_do_not_end_it(self):
        output, messages = self.hornlet(stdin="foo(a b).\nX is 1/0.\na :- b.\nX = 1.\nY = 2", status=1)
        self.assertEqual(output.strip(), "X = 1.")
        self.assertEqual(messages.count("error: "), 4)
        self.assertIn("    | foo(a b).\n    |      ^\n", messages)

    def test_abort_returns_to_it(self):
        output, messages = self.hornlet(stdin="abort, write(no).\nX = 1.\n")
        self.assertEqual((output.strip(), messages), ("X = 1.", "% execution aborted\n"))
