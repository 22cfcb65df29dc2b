"""What `--grade --feedback` tells a student, and what it keeps from them."""

from support import CommandLineTest

MARKS = """\
parent(tom, bob). parent(bob, ann). parent(bob, pat). parent(pat, jim).
:- begin_tests(work).
teachers_helper(List, Reversed) :- once(rev(List, Reversed)).
test(three, R == [c, b, a]) :- teachers_helper([a, b, c], R).
test(once, N == 1) :- findall(R, rev([a, b], R), Rs), length(Rs, N).
test(far) :- once(ancestor(tom, jim)).
test(near, fail) :- sibling(ann, ann).
test(kept, [hidden, true(R == [zulu, xray])]) :- once(rev([xray, zulu], R)).
:- end_tests(work).
"""
RIGHT = {
    "rev": "rev([], []).\nrev([H|T], R) :- rev(T, S), append(S, [H], R).\n",
    "ancestor": "ancestor(X, Y) :- parent(X, Y).\n"
                "ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y).\n",
    "sibling": "sibling(X, Y) :- parent(P, X), parent(P, Y), X \\== Y.\n",
}
MODEL = ("rev(List, Reversed) :- models_secret(List, Reversed).\n"
         "models_secret(List, Reversed) :- reverse(List, Reversed).\n"
         + RIGHT["ancestor"] + RIGHT["sibling"])


class FeedbackTest(CommandLineTest):
    def feedback(self, *options, marks=MARKS, **wrong):
        """Marks a submission that starts with the wrong predicates."""
        right = [text for name, text in RIGHT.items() if name not in wrong]
        self.save("class/ann.pl", "".join([*wrong.values(), *right]))
        self.save("marks.plt", marks)
        self.save("model.pl", MODEL)
        command = ["--grade=marks.plt", "--report=csv", "class"]
        plain, _ = self.hornlet(*command)
        explained, _ = self.hornlet(*command, "--feedback=out", *options)
        self.assertEqual(explained, plain)
        text = (self.folder / "out/ann.txt").read_text(encoding="utf-8")
        for secret in [self.folder.name, "class/", "marks.plt", "model.pl",
                       "teachers_helper", "models_secret", "xray", "zulu"]:
            self.assertNotIn(secret, text)
        return text

    def test_a_wrong_value_is_traced_from_behind_a_helper(self):
        text = self.feedback(rev="rev(L, L).\n")
        self.assertRegex(text, r"expected: \[c, b, a\]\n +got: \[a, b, c\]")
        self.assertIn("The test called rev([a, b, c], A), and got A = [a, b, c].", text)
        self.assertRegex(text, r"the nearest is rev\(L, L\).*% ann.pl:1")

    def test_the_answers_inside_findall_are_listed(self):
        text = self.feedback(rev=RIGHT["rev"] + "rev([X], [X]).\n")
        self.assertRegex(text, r"rev\(\[a, b\], A\), and got 2 answers:(\n +A = \[b, a\]){2}")

    def test_a_repeated_answer_has_its_proof(self):
        text = self.feedback(rev=RIGHT["rev"] + "rev([X], [X]).\n")
        self.assertRegex(text, r"second answer was proved.*\n.*\n +rev\(\[b\], \[b\]\) +% ann.pl:3")

    def test_collected_answers_are_explained_by_the_odd_one(self):
        marks = (":- begin_tests(work).\n"
                 "test(extra, all(X == [1])) :- small(X).\n"
                 "test(missing, set(X == [1, 2, 3])) :- small(X).\n"
                 ":- end_tests(work).\n")
        text = self.feedback(marks=marks, small="small(1).\nsmall(2).\n")
        self.assertRegex(text, r"second answer was proved like this:\n +small\(2\) +% ann.pl:2")
        self.assertRegex(text, r"expected 3 as argument 1.*\n.*\n +small\(3\) matches no clause")

    def test_long_lists_are_told_apart(self):
        marks = (":- begin_tests(work).\n"
                 "test(long, Got == All) :- numlist(1, 200, All), upto(200, Got).\n"
                 ":- end_tests(work).\n")
        text = self.feedback(marks=marks, upto="upto(N, L) :- M is N - 1, numlist(1, M, L).\n")
        self.assertIn("After 199 equal elements, [200] was expected and [] came.", text)

    def test_a_failure_does_not_quote_the_teachers_facts(self):
        text = self.feedback(ancestor="ancestor(X, Y) :- parent(X, Y).\n")
        self.assertRegex(text, r"parent\(tom, jim\) fails +% ann.pl:1")
        self.assertNotIn("bob", text)
        self.assertNotIn("is not defined", text)

    def test_a_loop_has_a_finding_and_an_account(self):
        text = self.feedback(
            ancestor="ancestor(X, Y) :- ancestor(X, Z), parent(Z, Y).\n"
                     "ancestor(X, Y) :- parent(X, Y).\n")
        self.assertIn("ann.pl:1:19: warning: ancestor/2 calls itself", text)
        self.assertIn("ancestor/2 comes back to the same call", text)
        self.assertNotIn("It is part of", text)

    def test_an_error_is_shown_in_its_line(self):
        text = self.feedback(rev="rev([], []).\nrev([H|_], R) :- R is H.\n")
        self.assertIn("ann.pl:2:18: error: `a` is not a number", text)

    def test_a_misspelt_name_is_suggested(self):
        text = self.feedback(sibling="siblings(a, b).\n")
        self.assertIn("sibling/2 is not defined", text)
        self.assertIn("did you mean siblings/2?", text)

    def test_an_unwanted_success_has_its_proof(self):
        text = self.feedback(sibling="sibling(_, _).\n")
        self.assertRegex(text, r"like this:\n +sibling\(ann, ann\) +% ann.pl:1")

    def test_a_load_error_comes_with_its_fix(self):
        text = self.feedback(rev=RIGHT["rev"].replace("[]).", "[])"))
        self.assertRegex(text, r"ann.pl:1:12: error: .*no full stop\n.*\n.*\nhelp: end the clause")

    def test_cases_are_set_apart_and_the_unexplained_are_counted(self):
        marks = (":- begin_tests(work).\n"
                 "test(all, [forall(between(1, 9, N)), true(R == [N])]) :- rev([N], R).\n"
                 ":- end_tests(work).\n")
        text = self.feedback(marks=marks, rev="rev(_, []).\n")
        self.assertEqual(text.count("The test called"), 3)
        self.assertTrue(text.endswith("\n\n    the answer was wrong\n    (in 6 cases)\n"), text)

    def test_a_missing_predicate_is_not_pointed_out_in_the_model(self):
        text = self.feedback("--model=model.pl", sibling="")
        self.assertIn("sibling/2 is not defined", text)
        self.assertNotIn("model", text)

    def test_a_warning_of_loading_is_given_once(self):
        text = self.feedback(rev="rev(List, []).\n")
        self.assertEqual(text.count("appears only once"), 1)

    def test_a_hidden_test_lets_out_no_output_or_ball(self):
        text = self.feedback(rev="rev(L, _) :- print(L), throw(saw(L)).\n")
        self.assertIn("saw([a,", text)
        self.assertIn("work:kept: 0", text)

    def test_the_account_is_of_the_database_that_the_test_made(self):
        marks = (":- begin_tests(stack).\n"
                 "test(top, [setup(push(1)), true(X == 2)]) :-\n"
                 "    push(2), once(top(X)).\n"
                 ":- end_tests(stack).\n")
        text = self.feedback(marks=marks, stack=(
            ":- dynamic item/1.\npush(X) :- assertz(item(X)).\n"
            "top(X) :- item(X).\n"))
        self.assertRegex(text, r"like this:\n +top\(1\) .*\n +item\(1\)")

    def test_the_model_names_the_wrong_clause(self):
        text = self.feedback("--model=model.pl", rev=(
            "rev([], []).\nrev([H|T], [H|S]) :- rev(T, S).\n"))
        self.assertIn("The answer rev([b, c], [b, c]) is wrong.", text)
        self.assertRegex(text, r"in this clause:\n +rev\(\[H\|T\].*ann.pl:2")

    def test_the_model_is_out_of_reach_while_explaining(self):
        text = self.feedback("--model=model.pl", rev=(
            "rev(_, Seen) :- findall(M, (atom_concat(models_, secret, Name),\n"
            "    current_module(M), current_predicate(M:Name/2)), Seen).\n"))
        self.assertIn("The answer rev([a, b, c], []) is wrong.", text)

    def test_a_runaway_that_catches_everything_is_still_reported(self):
        text = self.feedback(
            sibling="sibling(X, Y) :- catch(spin, _, true), sibling(X, Y).\n"
                    "spin :- spin.\n")
        self.assertRegex(text, r"work:near: 0.*\n(.*\n)*? +expected: failure")
