"""What belongs to a module: operators, quotes, hooks and the context."""

from support import CommandLineTest

PARSER = """
:- module(parser, [op(200, xfy, shared), fact/1]).
:- op(700, xfx, likes).
:- forall(member(Name, [hates]), op(700, xfx, Name)).
:- op(0, yfx, -).
:- set_prolog_flag(double_quotes, atom).
:- set_prolog_flag(back_quotes, string).
fact(ann likes "bob").
hidden(1).
"""

TRANSPARENT = """
:- module(t, [context/1, nested/1, called/1, each/1, negated/1, store/1,
              stripped/1, opaque/1, declared/2, twice/1, count/1]).
:- module_transparent context/1, nested/1, called/1, each/1, negated/1,
                      store/1, stripped/1, declared/2, twice/1, count/1.
:- meta_predicate declared(0, -), pass(:, -).
context(M) :- context_module(M).
nested(M) :- context(M).
called(M) :- Goal = where(M), Goal.
each(Ms) :- findall(M, where(M), Ms).
negated(M) :- where(M), \\+ \\+ where(t).
store(Fact) :- assertz(Fact).
stripped(M) :- strip_module(x, M, _).
opaque(M) :- context(M).
declared(_, M) :- context_module(M).
twice(A-B) :- opaque(A), context(B).
twice(M) :- catch((other:opaque(_), throw(x)), x, true), context(M).
count(N) :- ( N =:= 0 -> true ; M is N - 1, count(M) ).
where(t).
pass(X, X).
"""


class ModuleTest(CommandLineTest):
    def check(self, program, *rows):
        """Each row is a goal, and what X is after it."""
        self.save("prog.pl", program)
        for goal, expected in rows:
            with self.subTest(goal):
                query = f"{goal}, write_canonical(X)"
                output = self.quietly("-g", query, "-t", "halt", "prog.pl")
                self.assertEqual(output, expected)


class Syntax(ModuleTest):
    def setUp(self):
        super().setUp()
        self.save("parser.pl", PARSER)

    def test_a_module_keeps_its_operators(self):
        where = ("findall(M, (member(M, [parser, user, other, system]),"
                 " current_op(_, {}, M:({}))), X)")
        self.check(
            ":- op(700, xfx, everyone), op(700, xfx, other:own).\n"
            ":- use_module(parser, []).",
            (where.format("_", "likes"), "[parser]"),
            (where.format("_", "hates"), "[parser]"),
            (where.format("_", "own"), "[other]"),
            (where.format("_", "shared"), "[parser,user,other]"),
            (where.format("_", "everyone"), "[parser,user,other]"),
            (where.format("yfx", "-"), "[user,other,system]"),
            (where.format("fy", "-"), "[parser,user,other,system]"),
            ("findall(T, (current_op(_, T, parser:N), N == (-)), X)", "[fy]"))

    def test_a_module_does_not_see_the_operators_of_its_loader(self):
        self.save("inner.pl", ":- module(inner, []).\n"
                              ":- \\+ current_op(_, _, own).")
        self.check(":- module(outer, []).\n:- op(700, xfx, own).\n"
                   ":- use_module(inner).\nf(a own b).",
                   ("outer:f(X)", "own(a,b)"))

    def test_reading_and_writing_take_a_module(self):
        self.check(
            ":- use_module(parser).",
            ("term_string(X, 'a likes \"b\"', [module(parser)])",
             "likes(a,b)"),
            ("term_string(X, '`b`', [module(parser)])", '"b"'),
            ("term_string(likes(a, b), X, [module(parser)])", '"a likes b"'),
            ("parser:term_to_atom(likes(a, b), X)", "'likes(a,b)'"),
            ("catch(parser:term_to_atom(_, 'a likes b'), error(X, _), true)",
             "syntax_error(operator_expected)"),
            ("catch(write_term(a, [module(1)]), error(X, _), true)",
             "type_error(atom,1)"))

    def test_quotes_go_neither_into_a_module_nor_out_of_it(self):
        self.save("words.pl", ':- module(words, [w/1]).\nw("a"-`a`).')
        self.check(
            ":- set_prolog_flag(double_quotes, chars).\n"
            ":- set_prolog_flag(back_quotes, chars).\n"
            ':- use_module(words), use_module(parser).\nf("a"-`a`).',
            ("w(X)", '-("a",[97])'),
            ("f(X)", "-([a],[a])"),
            ("current_prolog_flag(parser:double_quotes, X)", "atom"))

    def test_a_module_is_read_afresh_when_it_is_loaded_again(self):
        self.save("late.pl", ':- module(late, [f/1]).\nf("a").\n'
                             ":- set_prolog_flag(double_quotes, atom).")
        self.check(":- consult(late), consult(late).", ("f(X)", '"a"'))

    def test_its_rational_syntax_starts_afresh_too(self):
        self.save("late.pl", ":- module(late, [f/1]).\nf(2/4).\n"
                             ":- set_prolog_flag(rational_syntax, natural).")
        self.check(":- consult(late), consult(late).", ("f(X)", "/(2,4)"))

    def test_only_its_own_file_sets_the_quotes_of_a_unit(self):
        self.save("solution.pl", ":- set_prolog_flag(double_quotes, chars).")
        self.check(
            ':- consult(solution).\n:- begin_tests(a).\nf("a").\n'
            ":- op(700, xfx, own).\n:- end_tests(a).\n"
            ":- set_prolog_flag(double_quotes, codes).\n"
            ':- begin_tests(b).\nf(x own "a").\n:- end_tests(b).',
            ("plunit_a:f(X)", '"a"'),
            ("plunit_b:f(X)", "own(x,[97])"))

    def test_a_message_reads_a_clause_with_the_syntax_of_its_module(self):
        self.save("m.pl", ":- module(m, [p/0]).\n:- op(700, xfx, likes).\n"
                          "p :- _ = (a likes b),\n    missing(1), true.\n")
        _, messages = self.hornlet("-g", "p", "m.pl", status=2)
        self.assertIn("m.pl:4:5: error", messages)
        _, messages = self.hornlet("--check", "m.pl", status=1)
        self.assertIn("m.pl:4:5: warning", messages)

    def test_the_prompt_has_a_module(self):
        queries = ('module(parser).\n'
                   'hidden(X), (_ likes Y) = (a likes "b").\n'
                   'module(user).\nX = "b".\n')
        output, _ = self.hornlet("parser.pl", stdin=queries)
        self.assertIn("X = 1,\nY = b.", output)
        self.assertIn('X = "b".', output)


class Expansion(ModuleTest):
    def test_the_module_and_user_and_system_each_have_a_turn(self):
        self.save("m.pl", """
            :- module(m, []).
            term_expansion(a(X), [b(X), b(m)]).
            goal_expansion(one(X), two(X)).
            a(1).
            p(X) :- one(X).""")
        self.check(
            """
            term_expansion(b(X), c(X)).
            goal_expansion(two(X), three(X)).
            system:term_expansion(c(X), d(X)).
            system:term_expansion(e, f(system)).
            system:goal_expansion(three(X), X = done).
            :- use_module(m).
            a(2).
            e.""",
            ("findall(Y, m:d(Y), X)", "[1,m]"),
            ("m:p(X)", "done"),
            ("a(X)", "2"),
            ("f(X)", "system"))

    def test_a_hook_in_system_goes_with_its_file(self):
        self.save("hook.pl", ":- multifile system:term_expansion/2.\n"
                             "system:term_expansion(a, b).")
        self.check(":- consult(hook).",
                   ("expand_term(a, X)", "b"),
                   ("unload_file(hook), expand_term(a, X)", "a"))

    def test_hooks_of_four_arguments_come_first_and_get_the_layout(self):
        program = ("term_expansion(at, Layout, term(Layout), _).\n"
                   "term_expansion(at, wrong).\n"
                   "goal_expansion(here(X), Layout, X = From, _) :-\n"
                   "    arg(1, Layout, From).\n"
                   "at.\n"
                   "goal(X) :- true, ( fail ; once(here(X)) ).\n")
        at = program.index("at.")
        self.check(program,
                   ("term(X)", f"-({at},{at + 2})"),
                   ("goal(X)", str(program.rindex("here"))))

    def test_expansion_binds_no_variable(self):
        clauses = """
            p(M, G) :- M:G.
            p(M, G) :- M:call(G), user:G, user:M:G, \\+ M:G.
            p(M, G) :- findall(G, M:G, _), setof(G, M^(M:G), _).
            """
        for cause in ("goal_expansion(never, true).",
                      "goal_expansion(user:never, true).",
                      ":- arithmetic_function(never/0).",
                      ":- use_module(library(clpfd))."):
            self.check(
                cause + clauses,
                ("findall(y, (clause(p(M, G), _), var(M), var(G)), X)",
                 "[y,y,y]"),
                ("with_output_to(atom(A), listing(p/2)),"
                 "aggregate_all(count, sub_atom(A, _, _, _, 'p(M, G)'), X)",
                 "3"))


class Context(ModuleTest):
    def setUp(self):
        super().setUp()
        self.save("t.pl", TRANSPARENT)

    def check_rows(self, *rows):
        self.check(":- use_module(t).\nwhere(user).\n"
                   "compiled(M) :- nested(M).", *rows)

    def test_a_transparent_predicate_works_on_its_callers_module(self):
        self.check_rows(
            ("context(X)", "user"),
            ("compiled(X)", "user"),
            ("other:nested(X)", "other"),
            ("maplist(context, [X])", "user"),
            ("called(X)", "user"),
            ("each(X)", "[user]"),
            ("negated(X)", "t"),
            ("stripped(X)", "user"),
            ("other:store(f(1)), predicate_property(other:f(_),"
             " implementation_module(X))", "other"),
            ("opaque(X)", "t"),
            ("declared(true, X)", "t"),
            ("findall(Y, twice(Y), X)", "[-(t,user),user]"),
            ("call_with_depth_limit(compiled(X), 9, _)", "user"),
            ("predicate_property(context(_), transparent), X = y", "y"))

    def test_a_transparent_loop_needs_no_stack(self):
        self.quietly("--stack-limit=1m", "-g", "count(1000000)", "-t", "halt",
                     "t.pl")

    def test_a_declaration_reaches_code_that_has_run(self):
        self.check(":- module(m, [p/1]).\np(M) :- context_module(M).\n"
                   ":- p(m), module_transparent(p/1).",
                   ("p(X)", "user"))

    def test_at_sets_the_context_but_not_where_the_goal_is_found(self):
        self.check_rows(
            ("@(context(X), other)", "other"),
            ("@(t:pass(x, X), other)", ":(other,x)"),
            ("@((where(A), call(where(B))), t), X = [A, B]", "[user,t]"),
            ("@(opaque(X), other)", "t"),
            ("findall(Y, @((member(Y, [1, 2]), !), t), X)", "[1]"),
            ("catch(@(true, 1), error(X, _), true)", "type_error(module,1)"),
            ("catch(@(_, t), error(X, _), true)", "instantiation_error"),
            ("catch(@(nothing, t), error(X, _), true)",
             "existence_error(procedure,/(nothing,0))"))
