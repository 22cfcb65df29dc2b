"""Modules, and the rewriting that loading does."""

import os

from support import CommandLineTest

SHAPES = """\
:- module(shapes, [area/2, twice/1, sides//1, op(700, xfx, has)]).
:- op(200, xfy, ^^).
:- meta_predicate twice(0).
area(square(Side), Area) :- times(Side, Side, Area).
times(X, Y, Z) :- Z is X * Y.
twice(Goal) :- Goal, Goal.
sides(4) --> [square].
where(Module) :- context_module(Module).
"""


class Program(CommandLineTest):
    def output(self, program):
        self.save("prog.pl", program)
        return self.quietly("-b", "prog.pl")

    def messages(self, program, status=1):
        self.save("prog.pl", program)
        return self.hornlet("-g", "true", "-t", "halt", "prog.pl", status=status)[1]


class Modules(Program):
    def setUp(self):
        super().setUp()
        self.save("shapes.pl", SHAPES)

    def test_only_exports_are_visible(self):
        self.assertEqual(self.output(""":- use_module(shapes).
            :- area(square(3), A), phrase(sides(N), [square]), write(A-N).
            :- catch(times(1, 1, _), error(E, _), write(E)).
            :- shapes:where(M), write(M)."""), "9-4existence_error(procedure,times/3)shapes")

    def test_the_body_of_an_imported_clause_is_as_written(self):
        self.assertEqual(self.output(":- use_module(shapes).\n"
                                     ":- clause(area(square(1), 2), Body), print(Body)."),
                         "times(1,1,2)")

    def test_an_interpreter_can_run_a_library_clause(self):
        self.assertEqual(self.output("""
            prove((A, B)) :- !, prove(A), prove(B).
            prove(Goal) :- predicate_property(Goal, built_in), !, call(Goal).
            prove(Goal) :- clause(Goal, Body), prove(Body).
            :- prove(last([a, b], X)), clause(append([1], [], [1]), Body), print(X-Body)."""),
                         "b-append([],[],[])")

    def test_format_calls_a_goal_in_the_module_of_its_caller(self):
        self.assertEqual(self.output(':- module(m, []).\nw :- write(w).\n:- format("~@", [w]).'), "w")

    def test_listing_finds_a_private_predicate(self):
        self.assertIn("Z is X*Y", self.output(":- use_module(shapes).\n:- listing(times)."))

    def test_the_help_for_a_hidden_predicate_fits_its_cause(self):
        self.save("each.pl", ":- module(each, [each/1]).\neach(Goal) :- call(Goal).\n")
        self.assertIn("needs `:- meta_predicate`",
                      self.messages(":- module(m, []).\n:- use_module(each).\np.\n:- each(p)."))
        self.assertIn("`shapes` exports it",
                      self.messages(":- use_module(shapes, [twice/1]).\n:- area(_, _)."))
        self.assertIn("module/2 needs Name/Arity", self.messages(":- module(m, [main])."))

    def test_only_exported_operators_outlast_the_file(self):
        self.assertEqual(self.output(":- use_module(shapes).\n:- writeq([a has b, ^^(a, b)])."),
                         "[a has b,^^(a,b)]")

    def test_a_goal_argument_runs_in_the_calling_module(self):
        self.assertEqual(self.output(""":- module(main, []). :- use_module(shapes).
            hi :- write(hi). :- twice(main:hi), twice(hi)."""), "hi" * 4)

    def test_imports_can_be_chosen_renamed_and_passed_on(self):
        self.save("front.pl", ":- module(front, []).\n"
                              ":- reexport(shapes, except([area/2 as size, twice/1])).\n")
        self.assertEqual(self.output(""":- use_module(front).
            :- use_module(library(lists), [append/3 as join]).
            :- size(square(2), A), join([A], [b], L), write(L).
            :- \\+ current_predicate(twice/1), \\+ current_predicate(area/2)."""), "[4,b]")

    def test_a_local_definition_hides_an_import(self):
        self.save("prog.pl", ":- use_module(shapes).\narea(_, mine).\n:- area(_, A), write(A).\n")
        output, messages = self.hornlet("-b", "prog.pl")
        self.assertEqual(output, "mine")
        self.assertIn("hides the one in the module", messages)

    def test_a_module_keeps_the_library_that_it_imported(self):
        self.save("m.pl", ":- module(m, [p/1]). :- use_module(library(lists)).\n"
                          "p(X) :- last([a], X).\n")
        self.assertEqual(self.output(":- use_module(m). last(_, mine). :- p(X), write(X)."), "a")

    def test_a_module_may_have_the_name_of_a_library(self):
        self.save("lists.pl", ":- module(lists, [p/1]). p(1).\n")
        self.assertEqual(self.output(":- use_module(lists). :- p(X), last([X], Y), write(Y)."), "1")

    def test_a_module_is_reached_by_a_name_that_the_prelude_uses_too(self):
        for name in ["lists", "sort", "terms", "random", "error", "help", "tracer", "why"]:
            with self.subTest(name):
                self.save("m.pl", f":- module({name}, []). last(_, mine). p(X) :- q(X).\n")
                self.assertEqual(self.output(f""":- use_module(m). q(user).
                    :- M = {name}, M:last([a], X), {name}:p(Y), last([b], Z), write(X-Y-Z).
                    :- module_property({name}, exports([]))."""), "mine-user-b")

    def test_a_library_is_reached_by_its_name(self):
        self.assertEqual(self.output("""last(List, mine(X)) :- lists:last(List, X).
            :- last([a], X), predicate_property(nth0(_, _, _), imported_from(M)), write(X-M).
            :- module_property(lists, exports(All)), memberchk(nth0/3, All)."""), "mine(a)-lists")

    def test_a_grammar_does_not_depend_on_the_append_of_the_program(self):
        self.assertEqual(self.output("append(_, _, _) :- fail. starts(T) --> [a|T].\n"
                                     ":- phrase(starts(T), [a, b]), write(T)."), "[b]")

    def test_modules_may_import_each_other(self):
        self.save("a.pl", ":- module(a, [a/1]). :- use_module(b). a(0). a(s(N)) :- b(N).\n")
        self.save("b.pl", ":- module(b, [b/1]). :- use_module(a). b(s(N)) :- a(N).\n")
        self.assertEqual(self.output(":- use_module(a). :- a(s(s(0))), write(even)."), "even")

    def test_double_quotes_ends_with_a_module_but_not_with_a_plain_file(self):
        self.save("m.pl", ":- module(m, []). :- set_prolog_flag(double_quotes, codes).\n")
        self.save("plain.pl", ":- set_prolog_flag(double_quotes, chars).\n")
        self.assertEqual(self.output(':- [m]. :- writeq("a"). :- [plain]. :- writeq("a").'),
                         '"a"[a]')

    def test_a_missing_library_or_export_is_an_error(self):
        self.assertIn("there is no `library(my/parser)`",
                      self.messages(":- use_module(library(my/parser))."))
        self.assertIn("does not define it", self.messages(":- module(m, [p/1])."))

    def test_a_file_may_lose_its_module_before_it_is_loaded_again(self):
        self.assertEqual(self.output("""
            load(Text) :- open_string(Text, In), load_files(same, [stream(In)]).
            :- load(":- module(m, [p/0]). p."), load("q(1)."), q(X), write(X)."""), "1")


class Rewriting(Program):
    def test_one_branch_of_a_condition_is_loaded(self):
        self.assertEqual(self.output("""
            :- if(fail). p(1). :- if(true). p(2). :- else. not prolog. :- endif.
            :- elif(true). p(3). :- elif(true). p(4). :- else. p(5). :- endif.
            :- forall(p(X), write(X))."""), "3")

    def test_conditions_must_balance(self):
        self.assertIn("has no `:- endif.`", self.messages(":- if(fail).\np.\n"))
        self.assertIn("has no `:- if(...)`", self.messages(":- else.\n"))

    def test_a_matching_rule_binds_nothing_in_its_head(self):
        self.assertEqual(self.output("""
            kind([], K) => K = empty.
            kind([X, X], K), X > 1 => K = twins.
            :- catch(kind([1, 1], k), error(E, _), writeq(E)).
            kind(_, K) => K = other.
            :- forall((member(L, [[], _, [2, 2], [2, _]]), kind(L, K)),
                      (write(' '), write(K)))."""),
            "existence_error(matching_rule,kind([1,1],k)) empty other twins other")

    def test_a_matching_rule_may_name_its_module(self):
        self.assertEqual(self.output("m:(p(X) => X = 1).\n:- m:p(X), write(X)."), "1")

    def test_a_list_is_its_clauses(self):
        self.assertEqual(self.output("[p(1), p(2)].\n:- forall(p(X), write(X))."), "12")

    def test_an_expansion_knows_its_line(self):
        self.assertEqual(self.output("""term_expansion(here, at(Line)) :- source_location(_, Line).
            here.
            :- at(Line), write(Line)."""), "2")

    def test_a_misspelt_style_is_an_error(self):
        self.assertIn("singletons", self.messages(":- style_check(-singletons)."))

    def test_terms_and_goals_are_expanded(self):
        self.assertEqual(self.output("""
            term_expansion(both(X), [p(X), (p(b) :- \\+ \\+ old(b))]).
            term_expansion(end_of_file, [(:- write(end)), end_of_file]).
            goal_expansion(old(X), write(X)).
            both(a).
            :- forall(p(X), old(X))."""), "abbend")

    def test_a_predicate_can_be_an_arithmetic_function(self):
        self.assertEqual(self.output(""":- arithmetic_function(twice/1).
            twice(X, Y) :- Y is 2 * X.
            :- X is 1 + twice(twice(3)), twice(1) > 1, write(X)."""), "13")

    def test_empty_brackets_name_the_same_predicate(self):
        self.assertEqual(self.output("p() :- write(p).\n:- p, p()."), "pp")


class Commands(CommandLineTest):
    def test_clauses_come_from_the_keyboard(self):
        self.assertIn("[1,2]", self.quietly("-g", "[user], findall(X, p(X), L), write(L)",
                                            "-t", "halt", stdin="p(1).\np(2).\n"))

    def test_a_script_may_define_only_main_with_arguments(self):
        self.save("a.pl", ":- initialization(main, main).\nmain(Arguments) :- print(Arguments).\n")
        self.assertEqual(self.quietly("a.pl", "--", "x", "y"), "[x,y]")

    def test_a_program_can_ask_what_there_is_to_load(self):
        self.save("a.pl", "")
        goal = "member(F, [a, b, library(lists), library(no)]), exists_source(F)"
        self.assertEqual(self.quietly("-e", goal), "F = a\nF = library(lists)\n")

    def test_a_folder_may_have_an_alias(self):
        for name in "abc":
            self.save(f"src/util/{name}.pl", f":- module({name}, []). :- write({name}).\n")
        self.save("prog.pl", """file_search_path(top, nowhere). file_search_path(top, src).
            file_search_path(util, top(util)). file_search_path(loop, loop(x)).
            library_directory('src/util').
            :- use_module([util(a), top(util/b), library(c), library(lists)]).
            :- \\+ exists_source(loop(a)), \\+ exists_source(other(a)).""")
        self.assertEqual(self.quietly("-b", "prog.pl"), "abc")

    def test_a_test_may_be_a_matching_rule(self):
        self.save("a.pl", ":- begin_tests(u).\ntest(a, X == 1) => X = 1.\n"
                          "test(b), Y == 2 => Y = 2.\n:- end_tests(u).\n")
        self.assertEqual(self.quietly("-g", "run_tests", "-t", "halt", "a.pl"),
                         "2 passed, 0 failed\n")

    def test_make_loads_only_what_changed(self):
        self.save("a.pl", "p(old).\n")
        self.save("b.pl", ":- write(b).\n")
        os.utime(self.folder / "a.pl", (0, 0))
        goal = "open('a.pl', write, S), write(S, 'p(new).'), close(S), make, forall(p(X), write(X))"
        self.assertEqual(self.quietly("-g", goal, "-t", "halt", "a.pl", "b.pl"), "bnew")
