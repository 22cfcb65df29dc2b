"""--grade, whose child processes are started afresh on Windows."""

from wine_support import WindowsTest

TESTS = """:- begin_tests(t).
test(one) :- answer(1).
test(each, [forall(member(N, [2, 3])), points(2)]) :- answer(N).
:- end_tests(t).
"""
RIGHT = "answer(1).\r\nanswer(2).\r\nanswer(3).\r\n"


class Grading(WindowsTest):
    def marks(self, *options):
        self.save("tests.plt", TESTS)
        report, _ = self.hornlet("--grade=tests.plt", "--report=csv", *options, "my class\\")
        return {row.split(",")[0]: row.split(",")[1] for row in report.splitlines()[1:]}

    def test_students_are_marked_side_by_side_whatever_their_names(self):
        self.save("my class/Łucja 東.PL", RIGHT)
        self.save("my class/bob/main.pl", ":- include('lib\\\\facts.txt').\n")
        self.save("my class/bob/lib/facts.txt", "answer(1).\n")
        self.save("my class/halts.pl", "answer(1) :- halt.\nanswer(2).\nanswer(3).\n")
        self.save("my class/loops.pl", "answer(N) :- answer(N).\n")
        self.assertEqual(self.marks("--jobs=3", "--feedback=out"),
                         {"Łucja 東": "3", "bob": "1", "halts": "2", "loops": "0"})
        self.assertEqual(len(list((self.folder / "out").glob("Łucja 東*"))), 1)

    def test_a_child_that_waits_is_ended_and_costs_only_its_test(self):
        self.save("my class/sleeps.pl", "answer(1) :- sleep(1000).\nanswer(2).\nanswer(3).\n")
        self.assertEqual(self.marks("--time-limit=4"), {"sleeps": "2"})

    def test_a_student_cannot_read_another(self):
        self.save("my class/ann/main.pl", RIGHT)
        self.save("my class/bob/main.pl", ":- include('..\\\\ANN\\\\main.pl').\n")
        self.assertEqual(self.marks(), {"ann": "3", "bob": "0"})
