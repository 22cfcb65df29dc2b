"""The layout, the place and the wording of messages."""

from support import CommandLineTest

WORDING = {
    "atom_length(A, _)": "`A` has no value yet, but atom_length/2 needs one",
    "nth1(a, [1], _)": "nth1/3 needs an integer, but got `a`",
    "sum_list([_], _)": "sum_list/2 needs a value, but got a variable that has no value yet",
    "true, call(_)": "call/1 needs a value, but got a variable that has no value yet",
    "throw(error(existence_error(procedure, a/ -1), _))": "the predicate a/ -1 is not defined",
    "X is [1, 2]": "a list is not a number",
    "atom_length(_, _)": "atom_length/2 needs a value, but got a variable that has no value yet",
    "arg(x, f(a), _)": "arg/3 needs an integer, but got `x`",
    "op(1201, xfx, a)": "op/3 needs a priority from 0 to 1200, but got `1201`",
    "X is foo + 1": "`foo` is not a number",
    "X is foo(1)": "foo/1 is not an arithmetic function",
    "nonsense()": "the predicate nonsense/0 is not defined",
    "dynamic(f())": "(dynamic)/1 needs Name/Arity, but got `f()`",
    "X is 1 / 0": "division by zero",
    "nonsense(1)": "the predicate nonsense/1 is not defined",
    "open(nowhere, read, _)": "the file `nowhere` does not exist",
    "write(nowhere, a)": "`nowhere` is not an open stream",
    "get_char(user_output, _)": "cannot read from `user_output`, which is open for writing",
    "assertz(atom(_))": "atom/1 is built in, and cannot be changed",
    "throw(error(_, _))": "nothing caught the exception `error(_, _)`",
    "throw(error(type_error(_, 1), 2))": "the goal needs `_`, but got `1`",
}


class Layout(CommandLineTest):
    def test_a_syntax_error_counts_columns_in_characters(self):
        self.assertEqual(self.run_main("main.\ncafé(é b).\n", status=1)[1].splitlines()[:3], [
            "prog.pl:2:7: error: a comma is missing here",
            "  2 | café(é b).",
            "    |       ^"])

    def test_a_singleton_is_underlined_after_a_tab(self):
        self.assertEqual(self.run_main("main :-\n\tvar(Lonely), var(_Quiet).\n")[1].splitlines()[:3], [
            "prog.pl:2:6: warning: the variable `Lonely` appears only once in this clause",
            "  2 |     var(Lonely), var(_Quiet).",
            "    |         ^^^^^^"])

    def test_an_error_shows_its_goal_and_its_callers(self):
        program = ("main :- halve(4, _), nl.\n"
                   "halve(N, H) :-\n    Zero is 0,\n    H is N / Zero.\n")
        self.assertEqual(self.run_main(program, status=2)[1].splitlines(), [
            "prog.pl:4:5: error: division by zero",
            "  4 |     H is N / Zero.",
            "    |     ^^^^^^^^^^^^^",
            "note: the goal was `H is 4/0`",
            "note: called from main/0 at prog.pl:1:9"])

    def test_a_call_in_a_grammar_rule_is_located(self):
        program = "main :- phrase(a, [x]).\na --> [x],\n  {true}, missing, a.\n"
        self.assertIn("prog.pl:3:11: error: the predicate missing/2", self.run_main(program, status=2)[1])

    def test_a_directive_is_blamed_not_the_clause_that_consults_it(self):
        self.save("inner.pl", "\n:- nonsense.\n")
        self.assertRegex(self.run_main("main :- [inner], nl.\n", status=1)[1], r"^inner\.pl:2:1: error")


class Wording(CommandLineTest):
    def test_errors(self):
        for goal, text in WORDING.items():
            with self.subTest(goal):
                self.assertEqual(self.hornlet("-g", goal, status=2)[1].splitlines()[0], "error: " + text)

    def test_print_message(self):
        goal = ("print_message(warning, format('~w!', [a])), print_message(silent, b), "
                "print_message(informational, format(c, []))")
        self.assertEqual(self.hornlet("-b", "-g", goal), ("", "warning: a!\n% c\n"))
        self.assertEqual(self.hornlet("-b", "-q", "-g", goal), ("", "warning: a!\n"))


PROGRAM = """\
neighbour(a, b).
square(N, S) :- S is N * N.
sum([X|Xs], Sum) :- Sum is Rest + X, sum(Xs, Rest).
cheap(Price) :- Price < 10.
ratios :- forall(member(X, [1, 0]), (Y is 1 + X, Z is Y / X, Z > 0)).
total :- sum_list([_], _).
guarded :- catch(atom_length(Name, _), other, write(Name)).
greeting --> [hello].
reach(X, Z) :- reach(X, Y), neighbour(Y, Z).
grow(List) :- grow([a|List]).
next(N, M) :- M is n + N.
visit :- seen(_), assertz(seen(1)).
befriend :-
    assertz(neighbour(b, c)).
count(N) --> [a], N is 1.
article --> the.
add(X, Y) :- X + 1 is Y.
"""

EXPLANATIONS = {
    "neighbor(a, _)": "help: did you mean neighbour/2?",
    "lenght([], _)": "help: did you mean length/2?",
    "neighbour(a)": "help: there is neighbour/2, but this call has 1 argument",
    "greeting": "help: greeting//0 is a grammar rule",
    "digits(_, [], [])": "use_module(library(dcg/basics))",
    "visit": "declare it with `:- dynamic`",
    "likes(mary, wine)": "help: if it is your own, write it in a file",
    "befriend": "help: put `:- dynamic neighbour/2.` before its clauses",
    "X := 1": "help: use `is`",
    "sum([1], _)": "if `sum(Xs, Rest)` gives `Rest` its value, put that first",
    "cheap(_)": "help: `Price` comes from the caller",
    "X is Y + 1": "error: `Y` has no value yet, but `is` needs one",
    "X is X + 1": "help: a variable never changes",
    "ratios": "prog.pl:5:50: error: division by zero",
    "total": "error: sum_list/2 needs a value",
    "guarded": "prog.pl:7:18: error: `Name` has no value yet",
    "X is square(2)": "help: square/2 is a predicate",
    "next(1, _)": "help: did you mean the variable `N`?",
    "X is '12' + 1": "atom_number/2",
    "a < b": "use `@<`",
    "length(_, 3 - 1)": "help: arguments are not calculated",
    "consult(porg)": "help: did you mean `prog.pl`?",
    "use_module(library(list))": "help: did you mean `library(lists)`?",
    "use_module(library(http/http_open))": "help: Hornlet has no networking",
    "shell(clear)": "help: Hornlet has no way to run other programs",
    "open_string(john, S), set_input(S), read(_)": "read/1 needs a full stop after what is typed",
    'write("Result: ", 1)': "to print several values, use format/2",
    "X is 1 + []": "comes from a base case",
    "leash(all)": "but got `all`",
    "reach(a, b)": "prog.pl:9:16: error: the recursion in reach/2 went too deep",
    "X = a, nth1(X, [1], _)": "error: nth1/3 needs an integer, but got `a`",
    "L = [1, b], sum_list(L, _)": "note: sum_list/2 was working out `_ is 1+b`",
    "sum_list([], _), maplist(must_be(integer), [a])": "error: the goal needs an integer",
    "phrase(count(_), [a])": "help: (is)/2 is not a grammar rule: call it inside `{ }`",
    "phrase(total, [])": "help: total/0 is not a grammar rule: define it with `-->`",
    "phrase(article, [the])": "write `[the]` if it is a word",
    "add(1, _)": "`X+1 is Y`\nhelp: `is` works out only its right side: write `Y is X+1`",
    "assertz(a :- b, c)": "put a rule in parentheses of its own",
    "once(a, b)": "put a rule, or several goals, in parentheses",
    "write(a, b, c)": "use format/2",
    "{true}": "group goals with parentheses",
    "X is len([a])": "help: call length/2 first",
    "X is max([1, 2])": "help: call max_list/2 first",
    "length(a, _)": "write `[a]` for a list of one",
    "dynamic(seen)": "as in `seen/1`",
    "[Family]": "put a file's name in quotes",
    "use_module(clpfd)": "write `library(clpfd)`",
    "why(cheap(_))": "prog.pl:4:17: error: `Price` has no value yet",
    "why_not(total)": "note: the goal was `sum_list([_], _)`",
    "trace, ratios": "prog.pl:5:50: error: division by zero",
    "grow([])": "argument 1 of grow/1 keeps growing",
}

LOADING = {
    "p(Hours, P) :- Hours > 0, P is Huors.": "if `Huors` is a misspelling of `Hours`",
    "p(Row1, Row1, Row2) :- true.": "help: check its spelling",
    "capital(peru, Lima).": "write `lima` for a name",
    "p :-\n    write(a).\n    nl.": "change the full stop before it to a comma",
    "p :- True.": "write `true`",
    "double(X) = X * 2.": "an argument for the result",
    "s -> [a].": "write `-->`",
    "p(a b).\n:- p(_).": "help: its clauses are not loaded",
    ":- use_module(library(clpfd)).\n:- label([_]).": "both its bounds",
    ":- use_module(library(clpfd)).\n:- [_] in 1..2.": "write `ins`",
    ":- use_module(library(clpfd)).\n:- _ #= _ / 2.": "divide with `//`",
    ":- dynamic(p/1), q.": "prog.pl:1:1: error: the predicate q/0",
    "dynamic(p/1).": "put `:-` before it",
    ":- true,\n   X is Y + 1, write(X-Y).": "prog.pl:2:4: error: `Y` has no value yet",
}


class Explanations(CommandLineTest):
    def test_running(self):
        self.save("prog.pl", PROGRAM)
        for goal, text in EXPLANATIONS.items():
            with self.subTest(goal):
                messages = self.hornlet("--stack-limit=8m", "-g", goal, "prog.pl", status=2)[1]
                self.assertIn(text, messages)

    def test_loading(self):
        for program, text in LOADING.items():
            with self.subTest(program):
                self.save("prog.pl", program + "\n")
                self.assertIn(text, self.hornlet("-g", "halt(3)", "prog.pl", status=3)[1])

    def test_an_error_in_a_search_tree_is_not_blamed_for_the_next(self):
        self.save("prog.pl", PROGRAM)
        messages = self.hornlet("-g", "search_tree(cheap(_))", "-g", "X < 1", "prog.pl", status=2)[1]
        self.assertRegex(messages, r"^error: `X` has no value yet")


class Hooks(CommandLineTest):
    def test_a_program_words_its_own_message(self):
        program = (":- multifile prolog:message//1.\n"
                   "prolog:message(hi(X)) --> ['hi ~w'-[X], nl, there].\n"
                   "main :- print_message(warning, hi(1)).\n")
        self.assertEqual(self.run_main(program), ("", "warning: hi 1\nthere\n"))

    def test_a_hook_takes_the_messages_that_it_succeeds_for(self):
        program = ("message_hook(format(a, _), Kind, _) :- write(Kind).\n"
                   "main :- forall(member(Kind-Text, [error-a, silent-a, warning-b]),\n"
                   "               print_message(Kind, format(Text, []))).\n")
        self.assertEqual(self.run_main(program), ("errorsilent", "warning: b\n"))

    def test_debug_and_nodebug_set_the_flag(self):
        goal = "forall(member(G, [debug, nodebug]), (G, current_prolog_flag(debug, V), writeln(V)))"
        self.assertEqual(self.quietly("-b", "-g", goal), "true\nfalse\n")


class Safety(CommandLineTest):
    def test_huge_terms_are_clipped(self):
        for making in ["T = f(T, T)", "T = [a|T]", "numlist(1, 100000, T)", "functor(T, f, 100000)",
                       "T is 10 ** 10000", "format(atom(T), '~*c', [100000, 0'a])"]:
            with self.subTest(making):
                messages = self.hornlet("-g", making + ", throw(T)", status=2)[1]
                self.assertRegex(messages, r"^error: nothing caught the exception `.{1,170}`\n$")
                self.assertIn("...", messages)

    def test_a_huge_line_is_clipped_around_the_fault(self):
        messages = self.run_main("main.\np([" + "a," * 50000 + "b c" + ",a" * 50000 + "]).\n", status=1)[1]
        _, line, carets = messages.splitlines()[:3]
        self.assertIn("prog.pl:2:100006: ", messages)
        self.assertLess(len(line), 200)
        self.assertEqual(line[carets.index("^")], "c")

    def test_control_characters_are_not_passed_on(self):
        program = "p(X, '\x1b[2J\x07\x9b\u202e').\nmain :- consult('\x1b[2J').\n"
        messages = self.run_main(program, status=2)[1]
        self.assertIn("[2J", messages)
        self.assertNotRegex(messages, "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


class LibraryInStrictMode(CommandLineTest):
    def test_a_string_from_the_library_counts_as_text(self):
        goal = "atom_string('a  b', S), normalize_space(atom(A), S), write(A)"
        self.assertEqual(self.quietly("--iso", "-g", goal, "-t", "halt"), "a b")


class MissingMain(CommandLineTest):
    def test_no_library_is_suggested(self):
        _, messages = self.hornlet("-g", "main", "-t", "halt", status=2)
        self.assertEqual(messages, "error: the predicate main/0 is not defined\n")


class LastCalls(CommandLineTest):
    def test_an_unbound_goal_is_blamed_on_its_line(self):
        _, messages = self.run_main("main :- run(_), nl.\nrun(Goal) :-\n    Goal.\n", status=2)
        self.assertRegex(messages, r"^prog.pl:3:5: error: `Goal`")
        self.assertIn("called from main/0", messages)
