"""why_wrong/1,2 finds the clause behind a wrong answer."""

import re

from support import CommandLineTest

SIZE = "size([_|T], N) :- size(T, M), N is M + 1.\nsize([], 1).\n"
RIGHT_SIZE = "size(List, N) :- length(List, N).\n"
FAMILY = "parent(ann, bob).\nparent(bob, cy).\n"


class WhyWrong(CommandLineTest):
    def ask(self, program, goal, replies=""):
        self.save("prog.pl", program)
        return self.quietly("-g", goal, "-t", "halt", "prog.pl", stdin=replies)

    def compare(self, program, model, goal):
        self.save("model.pl", model)
        return self.ask(program, f"why_wrong(({goal}), [model(model)])")

    def assert_blames(self, output, line):
        self.assertRegex(output, rf"in this clause:\n.*prog\.pl:{line}\n")

    def test_the_clause_is_shown_with_its_line_and_values(self):
        program = "size([], 0).\nsize([_|T], N) :-\n    size(T, M),\n    N is M + 2.\n"
        self.assertEqual(self.ask(program, "why_wrong(size([a], 2))", "y\n"), """\
Is size([], 0) right? (y, n, ? if not sure) y
The answer size([a], 2) is wrong.
It follows from these steps, of which none was found wrong:
  size([], 0)                                       % prog.pl:3
  2 is 0+2                                          % prog.pl:4
The fault is in this clause:
  size([_|T], N) :-                                 % prog.pl:2
      size(T, M),
      N is M + 2.
  with T = [], N = 2, M = 0
""")

    def test_a_long_proof_takes_few_questions(self):
        output = self.ask(SIZE, "numlist(1, 20000, L), why_wrong(size(L, _))", "n\n" * 17)
        self.assert_blames(output, 2)

    def test_no_question_is_asked_twice(self):
        program = "f(0, 1).\nf(N, F) :- N > 0, M is N - 1, f(M, A), f(M, B), F is A + B.\n"
        output = self.ask(program, "why_wrong(f(6, 64))", "?\n" * 6)
        self.assertCountEqual(re.findall(r"Is f\((\d)", output), "012345")
        self.assertRegex(output, r"not known to be right:\n.*prog\.pl:1\n")

    def test_the_end_of_input_stops_it_and_nonsense_is_asked_again(self):
        output = self.ask(SIZE, "why_wrong(size([a], 2))", "perhaps\n")
        self.assertIn("Type y, n or ?", output)
        self.assertTrue(output.endswith("\nStopped before the wrong clause was found.\n"))

    def test_later_answers_are_tried(self):
        self.assert_blames(self.ask("p(1).\np(2).\n", "why_wrong(p(_))", "y\nn\n"), 2)
        self.assertIn("No answer of the goal is wrong",
                      self.ask("p(1).\np(2).\n", "why_wrong(p(_))", "y\ny\ny\n"))

    def test_if_every_answer_is_right_a_missing_one_is_looked_for(self):
        model = "p(X) :- q(X).\nq(1).\nq(2).\n"
        self.assertRegex(self.compare(model.replace("q(1)", "q(1) :- !"), model, "p(_)"),
                         r"q\(_\) lacks an answer. It gives only:\n  q\(1\)\n")

    def test_a_clause_that_an_interpreter_looked_up_is_named(self):
        rule = "known(G) :- clause(G, true).\n:- dynamic q/1.\n"
        self.assertRegex(self.compare(rule + "q(2).\n", rule + "q(1).\n", "known(q(_))"),
                         r"clause/2 found:\n.*prog\.pl:3\n")

    def test_a_wrong_negation_leads_to_the_missing_answer(self):
        program = "childless(X) :- \\+ has(X).\nhas(X) :- parent(X, _).\n" + FAMILY
        output = self.ask(program, "why_wrong(childless(cy))", "n\nn\n")
        self.assertIn("Is it right that has(cy) fails?", output)
        self.assertRegex(output, r"No clause of parent/2 matches.*prog\.pl:3")

    def test_faults_are_found_inside_findall_conditions_and_guards(self):
        for rule in ["p(L) :- findall(X, q(X), L). p(none).",
                     "p(L) :- ( q(2) -> L = yes ; L = no ).",
                     "p(L) :- q(2), !, L = yes. p(no)."]:
            with self.subTest(rule):
                output = self.compare(f"{rule}\nq(1).\n", f"{rule}\nq(1).\nq(2).\n", "p(_)")
                self.assertRegex(output, r"q/1 (lacks a clause|matches)")
        rule = "p(L) :- findall(X, q(X), L).\nq(1).\n"
        self.assert_blames(self.compare(rule + "q(2).\n", rule, "p(_)"), 3)

    def test_a_search_that_is_too_large_leaves_the_verdict_open(self):
        program = "p(L) :- \\+ has(L).\nhas([_|T]) :- has(T).\n"
        self.assertRegex(self.ask(program, "numlist(1, 20000, L), why_wrong(p(L))"),
                         r"(?s)likely.*inside \\\+has.*could not be looked into")

    def test_an_earlier_clause_that_lacks_its_cut_is_named(self):
        model = "big(X, Y, X) :- X >= Y, !.\nbig(_, Y, Y).\n"
        output = self.compare(model.replace(", !", ""), model, "big(2, 1, _)")
        self.assertRegex(output, r"lacks a cut:\n.*prog\.pl:1\n")

    def test_a_tabled_predicate_is_looked_into(self):
        rules = (":- table path/2.\npath(X, Y) :- path(X, Z), edge(Z, Y).\n"
                 "path(X, Y) :- edge(X, Y).\nedge(a, b).\n")
        more = rules + "edge(b, c).\n"
        self.assert_blames(self.compare(more, rules, "path(a, c)"), 5)
        self.assert_blames(self.compare(more.replace("(Z, Y)", "(Y, Z)"), more, "path(a, a)"), 2)
        self.assertIn("No clause of edge/2 matches", self.compare(rules, more, "path(a, c)"))

    def test_the_model_is_kept_apart_and_never_shown(self):
        self.save("model.pl", ":- module(secret, [size/2]).\n:- op(700, xfx, ===>).\n"
                  ":- initialization(halt(3)).\n:- writeln(secret).\nunused(Secret).\n"
                  "size(L, N) :- writeln(user_error, secret), length(L, N).\n")
        output = self.ask(SIZE,
                          "why_wrong(size([a], _), [model(model)]), size([], 1), "
                          "\\+ current_op(_, _, ===>), \\+ current_predicate(_:unused/1)")
        self.assert_blames(output, 2)
        self.assertNotIn("secret", output.lower())

    def test_the_model_has_the_library_and_the_facts_of_the_program(self):
        program = "kin(X, L) :- parent(X, Y), last([Y, X], L).\nlast([X|_], X).\n" + FAMILY
        output = self.compare(program, program.splitlines()[0], "kin(ann, _)")
        self.assertRegex(output, r"not known to be right:\n.*prog\.pl:2\n")

    def test_helpers_that_the_model_lacks_are_not_sure(self):
        program = ("size(L, N) :- count(L, 0, N).\ncount([], N, N).\n"
                   "count([_|T], A, N) :- B is A + 2, count(T, B, N).\n")
        self.save("model.pl", RIGHT_SIZE)
        output = self.ask(program, "numlist(1, 20000, L), why_wrong(size(L, _), [model(model)])")
        self.assertEqual(re.findall(r"prog\.pl:(\d)", output.split("this clause")[1]), list("123"))

    def test_a_model_that_loops_is_cut_short(self):
        output = self.compare("p(X) :- q(X).\nq(1).\n", "p(2).\nq(X) :- q(X).\n", "p(_)")
        self.assertRegex(output, r"not known to be right:\n.*prog\.pl:2\n")

    def test_a_goal_that_loops_is_stopped(self):
        self.assertIn("The search was stopped", self.compare("p(_) :- repeat.\n", "p(_).", "p(_)"))

    def test_an_oracle_is_a_goal_and_the_verdict_a_term(self):
        program = SIZE + "ask(answer(_, size(L, N)), R) :- ( length(L, N) -> R = yes ; R = no ).\n"
        output = self.ask(program, "why_wrong(size([a], _), [oracle(ask), verdict(V)]), "
                          "V = wrong_answer(A, clause(_:Line, Text), [], [], []), "
                          "print(A-Line-Text)")
        self.assertEqual(output, 'size([],1)-2-"size([], 1)"')

    def test_bad_input_is_an_error(self):
        self.save("prog.pl", SIZE + "ask(_, perhaps).\n")
        self.save("broken.pl", "size(secret")
        for options, word in [("[modle(m)]", "modle"), ("[model(absent)]", "absent"),
                              ("[model(broken)]", "model has errors"),
                              ("[oracle(ask)]", "perhaps")]:
            _, messages = self.hornlet("-g", f"why_wrong(size([], _), {options})", "-t", "halt",
                                       "prog.pl", status=2)
            self.assertIn(word, messages)
            self.assertNotIn("secret", messages)
