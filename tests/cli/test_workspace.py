"""edit/1, pwd/0, cd/1 and profile/1."""

import os
from unittest import mock

from support import CommandLineTest

NAME = "it's \"a\" $(touch x) `b`; c.pl"
COUNTING = """\
down(0) :- !.
down(N) :- leaf(N), M is N - 1, down(M).
leaf(_).
heavy :- numlist(1, 300000, L), forall(between(1, 5, _), msort(L, _)).
calls(Goal) :-
    call_profile(Goal, Outcome, Rows),
    findall(P-C, member(row(P, C, _), Rows), Pairs), msort(Pairs, Sorted), print(Outcome-Sorted).
"""


class Editing(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.save(NAME, "other.\n\np(old).\n")
        self.save("nano", '#!/bin/sh\nprintf "%s\\n" "$@" >arguments\n'
                          'for last; do :; done\necho "p(new)." >"$last"\n'
                          'touch -t 200001010000 "$last"\n')
        (self.folder / "nano").chmod(0o755)

    def edit(self, what, *options, editor="./nano", status=0):
        with mock.patch.dict(os.environ, EDITOR=editor, VISUAL=""):
            return self.hornlet(*options, "-g", f"edit({what}), p(X), print(X)", "-t", "halt",
                                NAME, status=status)

    def test_a_predicate_is_opened_at_its_line_and_reloaded(self):
        self.assertEqual(self.edit("p/1")[0], "new")
        self.assertEqual((self.folder / "arguments").read_text().splitlines(),
                         ["+3", str(self.folder.resolve() / NAME)])
        self.assertFalse((self.folder / "x").exists())

    def test_a_file_may_be_new(self):
        self.assertEqual(self.edit("file('-n.pl')")[0], "old")
        self.assertEqual((self.folder / "-n.pl").read_text(), "p(new).\n")

    def test_refusals_say_why_and_start_nothing(self):
        self.assertIn("sandbox", self.edit("p", "--sandbox", status=2)[1])
        self.assertIn("EDITOR", self.edit("p", editor="", status=2)[1])
        self.assertIn("`false` failed", self.edit("p", editor="false", status=2)[1])
        self.assertIn("absent", self.edit("absent", status=2)[1])
        self.assertIn("append", self.edit("append/3", status=2)[1])
        self.assertFalse((self.folder / "arguments").exists())


class Folders(CommandLineTest):
    def test_names_start_from_the_new_folder(self):
        self.save("a b/p.pl", ":- write(loaded).\n")
        self.assertEqual(self.quietly("-g", "cd('a b'), pwd, [p]", "-t", "halt"),
                         f"{self.folder.resolve()}/a b\nloaded")

    def test_files_on_the_command_line_are_found_from_the_first_folder(self):
        self.save("a.pl", ":- cd(inner).\n")
        self.save("b.pl", ":- begin_tests(b).\ntest(outer) :- true.\n:- end_tests(b).\nb(outer).\n")
        self.save("inner/b.pl", "b(inner).\n")
        self.assertEqual(self.quietly("-g", "b(X), print(X)", "-t", "halt", "a.pl", "b.pl"),
                         "outer")
        self.assertIn("1 passed", "".join(self.hornlet("--test", "a.pl", "b.pl")))

    def test_the_sandbox_keeps_its_folder(self):
        self.save("p.pl", "")
        self.save("inner/p.pl", "")
        self.assertIn("sandbox", self.hornlet("--sandbox", "-g", "cd(inner)", "p.pl", status=2)[1])


class Profiles(CommandLineTest):
    def goal(self, goal, status=0):
        self.save("p.pl", COUNTING)
        return self.hornlet("-g", goal, "-t", "halt", "p.pl", status=status)[0]

    def test_calls_are_exact_in_hot_code_and_start_from_nothing(self):
        self.assertEqual(self.goal("down(50000), calls(down(50000)), calls(down(2))"),
                         "true-[down/1-50001,leaf/1-50000]true-[down/1-3,leaf/1-2]")

    def test_the_time_goes_to_the_work_and_not_to_the_calls(self):
        rows = self.goal("profile((down(3000), heavy))").splitlines()
        self.assertNotRegex(rows[1], "down|leaf")
        self.assertRegex("\n".join(rows), r"3,001 +\d\.\d{3} +\d+%  down/1")

    def test_a_goal_that_fails_or_throws_is_reported_and_ends_as_it_would(self):
        self.assertIn("down/1", self.goal("profile((down(3), fail))", status=1))
        self.assertRegex(self.goal("catch(profile((down(3), throw(up))), B, print(B))"),
                         r"(?s)down/1.*up$")
