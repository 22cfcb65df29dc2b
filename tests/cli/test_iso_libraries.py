"""The libraries and the tools under --iso, where the built-ins that they call are stricter."""

from support import CommandLineTest

# Library, query, answer.
ANSWERS = [
    ("time", "call_with_time_limit(30, X = 1)", "X = 1"),
    ("gensym", "gensym(a, X)", "X = a1"),
    ("date", "format_time(atom(X), '%F', 0)", "X = '1970-01-01'"),
    ("nb_set", "findall(L, (empty_nb_set(S), add_nb_set(a, S), nb_set_to_list(S, L)), [[a]])",
     "true"),
    ("quintus", "genarg(X, f(a, b), b)", "X = 2"),
    ("pprint", "with_output_to(atom(X), print_term(f(_, [a]), []))", "X = 'f(_,[a])'"),
    ("csv", "phrase(csv([row(1, a)]), X)", "X = [49, 44, 97, 13, 10]"),
    ("json", "atom_json_term(X, json([1 = 2]), [])", "X = '{\"1\":2}'"),
    ("clpb", "sat(X)", "X = 1"),
    ("clpr", "findall(I, ({X >= 1.5}, bb_inf([X], X, I)), [Y])", "Y = 2.0"),
    ("clpr", "{X ^ 3 = 8}", "X = 2.0"),
]

APPEND = "join([], L, L).\njoin([H|T], L, [H|R]) :- join(T, L, R).\n"


class StrictLibraries(CommandLineTest):
    def strictly(self, program, query):
        self.save("prog.pl", program)
        return self.quietly("--iso", "-e", query, "prog.pl")

    def test_each_library_gives_its_answer(self):
        for library, query, answer in ANSWERS:
            with self.subTest(query):
                self.assertEqual(self.strictly(f":- use_module(library({library})).", query),
                                 answer + "\n")

    def test_a_lambda_is_compiled(self):
        program = (":- use_module(library(yall)).\n"
                   "squares(L, M) :- maplist('>>'([X, Y], Y is X * X), L, M).\n")
        self.assertEqual(self.strictly(program, "squares([3], M)"), "M = [9]\n")

    def test_chr_checks_a_type_and_shows_its_store(self):
        program = (":- use_module(library(chr)).\n"
                   ":- chr_type colour ---> red ; mix(colour, colour).\n"
                   ":- chr_constraint paint(?(colour)).\n"
                   "paint(mix(X, X)) <=> paint(X).\n")
        self.assertEqual(self.strictly(program, "paint(mix(red, red))"), "paint(red)\n")

    def test_a_whole_number_of_seconds_limits_the_run(self):
        self.assertEqual(self.quietly("--iso", "--time-limit", "50", "-e", "true"), "true\n")

    def test_clauses_can_be_typed_in(self):
        output = self.quietly("--iso", stdin="[user].\nf(1).\nend_of_file.\nf(X).\n")
        self.assertIn("X = 1.", output)

    def test_unit_tests_run(self):
        self.save("a.plt", ":- begin_tests(a).\ntest(holds) :- true.\n:- end_tests(a).\n")
        self.assertIn("1 passed", "".join(self.hornlet("--iso", "--test", "a.plt")))

    def test_check_names_the_variable(self):
        self.save("prog.pl", "s(X) :- \\+ q(X), p(X, _).\np(a, b).\nq(a).\n")
        _, messages = self.hornlet("--iso", "--check", "prog.pl", status=1)
        self.assertIn("this test runs before p/2 gives `X` a value", messages)

    def test_a_search_tree_numbers_its_variables(self):
        self.assertIn("T2", self.strictly(APPEND, "search_tree(join(_, _, [a, b]))"))

    def test_why_not_compares_a_name_with_a_number(self):
        self.assertIn("the nearest is f(1)", self.strictly("f(1).\n", "why_not(f(b))"))

    def test_why_wrong_asks_a_model(self):
        self.save("model.pl", APPEND)
        query = "why_wrong(join([a], [], [a]), [model('model.pl'), verdict(V)])"
        self.assertEqual(self.strictly(APPEND, query), "V = nothing_wrong(1)\n")
