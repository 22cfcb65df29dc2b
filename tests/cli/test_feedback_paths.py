"""Feedback does not tell a student where the teacher keeps files."""

from support import CommandLineTest

MARKS = """:- consult(family).
:- begin_tests(work).
test(child) :- child(bob, tom).
:- end_tests(work).
"""
CHILD = "child(Young, Old) :- parent(Old, Young).\n"


class FeedbackPaths(CommandLineTest):
    def feedback(self, name, program):
        self.save("family.pl", "parent(tom, bob).\n")
        self.save("marks.plt", MARKS)
        self.save(name, program)
        self.hornlet("--grade=marks.plt", "--feedback=out", "class")
        text = (self.folder / "out/ann.txt").read_text(encoding="utf-8")
        self.assertNotIn(self.folder.name, text)
        return text

    def test_a_file_that_cannot_be_opened_is_named_from_the_submission(self):
        text = self.feedback("class/ann.pl", ":- consult(family).\n" + CHILD)
        self.assertIn("cannot open `family.pl`", text)

    def test_a_file_of_the_teachers_has_no_folder(self):
        text = self.feedback("class/ann/work.pl", "parent(tom, bob).\n" + CHILD)
        self.assertIn("replaces the definition of parent/2 from family.pl\n", text)
