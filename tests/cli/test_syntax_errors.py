"""Where a syntax error is blamed, what it is called, and what is loaded after it."""

import re

from support import CommandLineTest

# A faulty clause, the line and column to blame, and part of the message.
MISTAKES = [
    ("a(1)", "1:5", "no full stop"),
    ("a(1),", "1:5", "comma instead of a full stop"),
    ("a :- b;", "1:7", "semicolon instead of a full stop"),
    ("a(1", "1:4", "its closing `)` and its full stop"),
    ("a(1)..", "1:5", "`.` is written twice"),
    ("a(1,,2).", "1:5", "`,` is written twice"),
    ("a :- b,.", "1:7", "`,` does not belong"),
    ("a :-\n    b\n    c.", "2:6", "comma is missing"),
    ("a :-\nb\nc,\nd.", "2:2", "comma is missing"),
    ("a :-\nb,\nc(X X).", "3:5", "`X` is written twice"),
    ("a :- write(b)\nwrite(c).", "1:14", "comma is missing"),
    ("a :- b\nc, d.", "1:7", "comma is missing"),
    ("a(X, Y) :-\n    b(X, Z),\n    Y is Z + 1) * 2.", "3:15", "no opening bracket"),
    ("a :-\n    b(X),\n    write(X),\n    nl).", "4:7", "no opening bracket"),
    ("a(S) :-\n    (   b\n    ->  S = c,\n    ;   S = d\n    ).", "3:14", "`,` does not belong"),
    ("a(X) :-\nb(X),\nc(X)\n\nb(1).", "3:5", "no full stop"),
    ("a :-\nwrite(a).\nwrite(b),\nwrite(c),\nnl.", "2:9", "more of it follows"),
    ("a(X, Y)\nb(X, Y),\nc(X).", "1:8", "`:-` is missing"),
    ("a(X) ;- b(X).", "1:6", "write `:-`"),
    ('a :- format(~w~n", [b]).', "1:13", 'an opening `"` is missing'),
    ("a :- write(Hello World'), nl.", "1:12", "an opening `'` is missing"),
    ("a([1 2 3]).", "1:5", "comma is missing"),
    ("a :-\n    b.\n    c,\n    d.", "2:6", "more of it follows"),
    ("a :-\n    (   b\n    ->  c.\n    ;   d\n    ).", "3:10", "more of it follows"),
    ("a(X) b(X).", "1:5", "`:-` is missing"),
    ("a(X) : b(X).", "1:6", "write `:-`"),
    ("a(X) := b(X), c.", "1:6", "write `:-`"),
    ("a(X) :-\n    b(X,\n    c(X).", "2:6", "`(` is never closed"),
    ("a(X) :- b(X)).", "1:13", "no opening bracket"),
    ("a([b, c)).", "1:8", "close it with `]`"),
    ("a([_|B|_], B).", "1:5", "`a([_,B|_], B).`"),
    ("a (b).", "1:2", "remove the space"),
    ("Abc(b).", "1:1", "`abc`"),
    ("a(P) :- P(1).", "1:9", "call(P, ...)"),
    ("a(new york).", "1:3", "'new york'"),
    ("a(3rd).", "1:3", "'3rd'"),
    ("a(bob@mail.com).", "1:3", "'bob@mail.com'"),
    ("a('isn't').", "1:7", r"'isn\'t'"),
    ("a :- write('b), write('c').", "1:12", "quote is never closed"),
    ("a :- write 'b'.", "1:6", "`write(...)`"),
    ("a(X) :- X=-1.", "1:10", "`= -`"),
    ("a(X) :- X is .5.", "1:14", "`0.5`"),
    ("a(X) :- X <= 1.", "1:11", "`=<`"),
    ("a(X) :- X != 1.", "1:11", r"`\=`"),
    ("a :- b && c.", "1:8", "write `,`"),
    ("a(X) :- X += 1.", "1:11", "never changes its value"),
    ("a(X) :- return X.", "1:9", "one more argument"),
    ("a :- if b then c else d.", "1:6", "Condition -> Then ; Else"),
    ("a(X) :-\n    X is 7 % 2,\n    b.", "2:11", "`mod`"),
    ("a(X) :- X in 1..9, X #> 2.", "1:11", "clpfd"),
    ("a(1),\né('€').", "1:5", "comma instead"),
    ("a :- b :- c.", "1:8", "already has a `:-`"),
    ("a(X) :- X is 5 x 3.", "1:16", "`x` is not an operator"),
    ("john likes mary.", "1:6", "`likes` is not an operator"),
    ("// don't", "1:1", "does not start a comment"),
    ("a :- b, # why\n    c.", "1:9", "does not start a comment"),
    ("My first program", "1:1", "plain text"),
    ("a(L, M) :- M = L ++ [1].", "1:18", "append("),
    ("fac 0 = 1.", "1:1", "by equations"),
    ("a(X) :-\n    if X > 0:\n        b\n    else:\n        c.", "2:5", "`if` is not a keyword"),
    ("a(L) :- for X in L: write(X).", "1:9", "forall("),
    ("a(X, L) :- X in L.", "1:14", "member("),
    ("a(X) :- X in 1..3.", "1:11", "library(clpfd), which is not loaded"),
    ("a(X, L) :- X = L[0].", "1:17", "nth0("),
    ("a(M, L) :- M = L.append(3).", "1:17", "no methods"),
    ("a(X, Y) :- X' is X + 1, Y is X' * 2.", "1:12", "`X1`"),
    ("a(?x) :- b(?x).", "1:3", "does not mark a variable"),
    ("a(1)?", "1:5", "question mark instead of a full stop"),
    ("a :- b, ~c.", "1:9", "write `\\+`"),
    ("a(X) :- X ≤ 3.", "1:11", "write `=<`"),
    ("a(X) :- X =\\ 3.", "1:11", "write `=\\=`"),
    ("a(X) :- 1 < X < 3.", "1:15", "make two goals"),
    ("import lists.", "1:1", "use_module"),
    (":- consult(Family.pl).", "1:12", "`'Family.pl'`"),
]


class SyntaxErrors(CommandLineTest):
    def load(self, text):
        """Returns the places of the errors, and all messages. The next clause must survive."""
        output, messages = self.run_main(text + "\nmain :- write(loaded).\n", status=1)
        self.assertEqual(output, "loaded")
        return re.findall(r"^prog\.pl:(\d+:\d+): error", messages, re.MULTILINE), messages

    def test_each_mistake_is_named_once_where_it_was_made(self):
        for text, place, words in MISTAKES:
            with self.subTest(text):
                places, messages = self.load(text)
                self.assertEqual(places, [place], messages)
                self.assertIn(words, messages)

    def test_a_declared_operator_is_not_taken_for_a_habit(self):
        _, messages = self.load(":- op(700, xfx, or).\na(X = 1 or X = 2).")
        self.assertIn("the priority of this operator", messages)

    def test_one_clause_can_have_several_mistakes(self):
        places, _ = self.load("a(X) :-\n    X <= 1\n    b(X)\n    c (X)")
        self.assertEqual(places, ["2:7", "2:11", "3:9", "4:6", "4:10"])

    def test_each_missing_full_stop_is_reported(self):
        self.assertEqual(self.load("é(1)\né(2)\né(3)")[0], ["1:5", "2:5", "3:5"])

    def test_a_huge_clause_gets_one_message(self):
        places, _ = self.load("a([" + "1,\n" * 100000 + "2 3]).")
        self.assertEqual(places, ["100001:3"])

    def test_a_goal_and_a_query_are_diagnosed_too(self):
        self.assertIn("`=<`", self.hornlet("-g", "1 <= 2", "-t", "halt", status=2)[1])
        messages = self.hornlet("-q", "--on-error=print", stdin="member(X, [1).\nX = 1\n")[1]
        self.assertIn("this `[` is never closed", messages)
        self.assertIn("this query has no full stop", messages)

    def test_strict_mode_gets_the_same_messages(self):
        self.save("prog.pl", "a(X) :- X <= 1.\nb(1),\nb(2).\nb(new york).\n")
        arguments = ("-g", "true", "-t", "halt", "prog.pl")
        self.assertEqual(self.hornlet("--iso", *arguments, status=1),
                         self.hornlet(*arguments, status=1))

    def test_what_only_strict_mode_refuses_is_blamed_on_the_standard(self):
        for text, words in [("a(X) :- X = f(a:-b).", "an argument with `:-` needs parentheses"),
                            ("a([b;c]).", "an argument with `;` needs parentheses"),
                            (":- dynamic o/1.", "write `:- dynamic(o/1).`"),
                            (":- dynamic o/1, p/2.", "write `:- dynamic((o/1, p/2)).`")]:
            with self.subTest(text):
                self.save("prog.pl", text + "\n")
                self.assertIn(words, self.hornlet("--iso", "-b", "prog.pl", status=1)[1])

    def test_a_program_still_catches_the_standard_error(self):
        goal = "catch(term_to_atom(_, 'a <= b'), error(E, _), print(E))"
        self.assertEqual(self.quietly("-g", goal, "-t", "halt"), "syntax_error(operator_expected)")
