"""--grade and --join: who is in the class, the options, and the reports."""

import csv
import io
import json
import os
import pty
import signal
import subprocess
import time
from xml.etree import ElementTree

from support import HORNLET, PATIENCE, ROOT, CommandLineTest

TESTS = """:- begin_tests(double).
test(zero, Y == 0) :- double(0, Y).
test(some, [forall(member(X-Z, [1-2, 2-4, 3-6])), true(Y == Z), points(2)]) :- double(X, Y).
test(secret, [true(Y == 1554), hidden]) :- double(777, Y).
:- end_tests(double).
"""
RIGHT = "double(X, Y) :- Y is 2 * X.\n"
SQUARES = "double(X, Y) :- Y is X * X.\n"
HEADER = "student,points,out_of,double:zero,double:some,double:secret\n"


class ClassTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.save("marks.plt", TESTS)
        (self.folder / "class").mkdir()

    def hand_in(self, name, content=RIGHT):
        path = self.folder / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def grade(self, *options, status=0):
        return self.hornlet("--grade=marks.plt", "class", *options, status=status)

    def points(self, *options):
        rows = csv.DictReader(io.StringIO(self.grade("--report=csv", *options)[0]))
        return {row["student"]: row["points"] for row in rows}

    def refusal(self, *options, status=1):
        output, messages = self.grade(*options, status=status)
        self.assertEqual(output, "")
        return messages


class Students(ClassTest):
    def test_names_lose_their_extension_and_are_sorted_by_code_point(self):
        for name in ["Émile Z.PL", "a.b.pro", "Zoë.Prolog", "李.pl", "v1.2/main.pl"]:
            self.hand_in(name)
        self.assertEqual(list(self.points().items()),
                         [(name, "4") for name in ["Zoë", "a.b", "v1.2", "Émile Z", "李"]])

    def test_a_name_that_is_not_utf8_is_windows_1252(self):
        self.hand_in(os.fsdecode(b"Jos\xe9.pl"))
        self.hand_in(os.fsdecode(b"M\xfcller/caf\xc3\xa9/l\xf6sung.pl"))
        self.hand_in(os.fsdecode(b"\x8aimon.pl"))
        self.assertEqual(self.points(), {"José": "4", "Müller": "4", "Šimon": "4"})

    def test_any_editors_encoding_will_do(self):
        text = "% é\r\n" + RIGHT.replace("\n", "\r\n")
        encodings = ["latin-1", "utf-16", "utf-16-be", "utf-8-sig"]
        for encoding in encodings:
            self.hand_in(f"{encoding}.pl", text.encode(encoding))
        self.assertEqual(self.points(), dict.fromkeys(encodings, "4"))

    def test_litter_is_nobody_but_a_hidden_program_is_mentioned(self):
        for name in ["ann.pl", "ann.pl~", "._ann.pl", ".DS_Store", "__MACOSX/ann.pl", ".bob.pl"]:
            self.hand_in(name)
        self.assertEqual(self.grade("--report=csv"), (
            HEADER + "ann,4,4,1,2,1\n", "% `class/.bob.pl` is left out: it is hidden\n"))

    def test_what_cannot_be_marked_has_a_row_and_a_reason(self):
        for name, content in [("a.docx", "PK"), ("b.pl.txt", RIGHT), ("c.pl", "PK\3\4\0"),
                              ("d.pl", "\ufeff \r\n"), ("e/work.zip", "PK"),
                              ("h.pl", "<!DOCTYPE html>\n<p>Log in</p>"), ("i.pl", b"\1\2\0" * 99)]:
            self.hand_in(name, content)
        os.mkfifo(self.folder / "class/f.pl")
        (self.folder / "class/g.pl").symlink_to("nowhere")
        self.assertEqual(self.points(), dict.fromkeys("abcdefghi", "0"))
        reasons = ["not a Prolog file", "must end in .pl", "ZIP archive", "is empty",
                   "work.zip", "cannot be read", "cannot be read", "web page", "binary file"]
        table, warnings = self.grade()[0], self.grade("--report=csv")[1]
        for name, reason in zip("abcdefghi", reasons):
            self.assertRegex(table, f"(?m)^{name} +0 of 4 .*{reason}")
            self.assertRegex(warnings, f"(?m)^warning: `{name}`: .*{reason}")

    def test_a_folder_is_searched_to_any_depth(self):
        self.hand_in("ann/hw/main.pl", "double(X, Y) :- add(X, X, Y).\n")
        self.hand_in("ann/hw/lib/add.PL", "add(X, Y, Z) :- Z is X + Y.\n")
        self.hand_in("ann/__MACOSX/hw/main.pl", SQUARES)
        self.hand_in("ann/notes.pdf", "%PDF-")
        (self.folder / "class/ann/hw/round").symlink_to("..")
        self.assertEqual(self.points(), {"ann": "4"})

    def test_a_link_to_anothers_work_earns_nothing(self):
        self.hand_in("ann.pl")
        self.hand_in("cy/notes.txt", "")
        (self.folder / "class/bob.pl").symlink_to("ann.pl")
        (self.folder / "class/cy/main.pl").symlink_to("../ann.pl")
        self.assertEqual(self.points(), {"ann": "4", "bob": "0", "cy": "0"})

    def test_two_with_one_name_are_both_named(self):
        self.hand_in("ann.pl")
        self.hand_in("ann/main.pl")
        self.assertIn("`class/ann` and `class/ann.pl` are both the student `ann`", self.refusal())

    def test_a_document_or_an_archive_beside_the_work_is_no_second_student(self):
        for name in ["ann.pl", "ann.pdf", "bob.zip", "bob/main.pl"]:
            self.hand_in(name)
        output, messages = self.grade("--report=csv")
        self.assertEqual(output, HEADER + "ann,4,4,1,2,1\nbob,4,4,1,2,1\n")
        self.assertRegex(messages, "ann.pdf` is left out.*\n.*bob.zip` is left out")

    def test_a_class_that_is_still_wrapped_up_is_pointed_out(self):
        self.hand_in("week 1/ann.pl")
        self.hand_in("week 1/bob.pl")
        self.assertIn("all of `class/week 1` is marked as one submission", self.grade()[1])
        self.save("class.zip", "PK")
        self.assertIn("unpack", self.hornlet("--grade=marks.plt", "class.zip", status=1)[1])

    def test_the_teachers_own_files_are_not_students(self):
        self.hand_in("ann.pl")
        self.hand_in("solution/model.pl")
        self.hand_in("tests.plt", TESTS)
        for _ in range(2):
            output, messages = self.hornlet(
                "--grade=class/tests.plt", "--model=./class/solution/model.pl",
                "--feedback=class/out", "--report=csv", "class/")
            self.assertEqual(output, HEADER + "ann,4,4,1,2,1\n")
            self.assertEqual(messages.count("is left out"), 3)

    def test_the_teachers_files_cannot_be_in_a_submission(self):
        self.hand_in("ann/main.pl")
        self.assertIn("inside the submission", self.refusal("--feedback=class/ann"))
        self.assertIn("cannot be the folder of the class", self.refusal("--feedback=class"))

    def test_an_empty_or_missing_class_is_an_error(self):
        self.assertIn("no submissions", self.refusal())
        (self.folder / "class").rmdir()
        self.assertIn("no folder `class`", self.refusal())


class Options(ClassTest):
    def test_bad_usage(self):
        for option in ["--report=tap", "--jobs=0", "--part=3/2", "--test", "--join", "other"]:
            with self.subTest(option):
                self.assertIn("--help", self.refusal(option, status=2))
        for words in [["--jobs=2"], ["--join"], ["--test", "--report=csv", "marks.plt"]]:
            self.assertIn("--help", self.hornlet(*words, status=2)[1])

    def test_a_fault_in_the_tests_stops_the_run(self):
        self.hand_in("ann.pl")
        self.save("marks.plt", TESTS.replace("double(0, Y)", "double(0, Y"))
        self.assertIn("marks.plt:2", self.refusal())

    def test_the_model_must_get_full_marks(self):
        self.hand_in("ann.pl")
        self.save("model.pl", SQUARES)
        messages = self.refusal("--model=model.pl")
        self.assertIn("double:some: 0.67 of 2", messages)
        self.assertIn("does not get full marks", messages)
        self.assertIn("there is no model", self.refusal("--model=none.pl"))

    def test_a_limit_is_for_each_test(self):
        self.hand_in("ann.pl", "double(X, Y) :- N is X * 1000, down(N), Y is 2 * X.\n"
                               "down(0) :- !.\ndown(N) :- M is N - 1, down(M).\n")
        self.assertEqual(self.points(), {"ann": "4"})
        self.assertEqual(self.points("--inference-limit=100000"), {"ann": "3"})

    def test_a_mark_that_the_clock_decided_is_pointed_out(self):
        self.hand_in("ann.pl", "double(777, _) :- sleep(1000).\n" + RIGHT)
        remark = "the clock, as a backstop, decided .*double:secret\n"
        self.assertRegex(self.grade("--test-time-limit=2")[0], remark)
        self.assertRegex(self.grade("--time-limit=2", "--report=csv")[1], remark)

    def test_a_directive_that_the_clock_stopped_is_pointed_out(self):
        self.hand_in("ann.pl", RIGHT + ":- sleep(1000).\n")
        self.assertRegex(self.grade("--time-limit=2")[0], "(?m)^ann .*ann.pl:2: .*backstop")

    def test_ctrl_c_leaves_no_report(self):
        self.hand_in("ann.pl")
        self.hand_in("bob.pl", "double(_, _) :- sleep(1000).\n")
        with subprocess.Popen([HORNLET, "--grade=marks.plt", "--feedback=out", "class"],
                              cwd=self.folder, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE) as process:
            while not (self.folder / "out").exists() and process.poll() is None:
                time.sleep(0.05)
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(timeout=PATIENCE)[0], b"")
        self.assertIn(process.returncode, [130, -signal.SIGINT])
        self.assertEqual(os.listdir(self.folder / "out"), [])

    def test_students_can_run_the_chess_marks(self):
        output, _ = self.hornlet("--test", ROOT / "programs/chess_check.pl",
                                 ROOT / "programs/chess_marks.plt")
        self.assertTrue(output.endswith("7 passed, 0 failed\n"), output)


class Reports(ClassTest):
    ODD = '<b>&"x",\n\x1b[1m'

    def setUp(self):
        super().setUp()
        self.hand_in("ann.pl")
        self.hand_in("bob.pl", SQUARES)

    def test_the_table(self):
        self.hand_in("李小龙.pl", "double(777, 1554) :- !.\ndouble(0, 0).\n")
        self.assertEqual(self.grade(), ("""\
Student  Points
ann      4 of 4
bob   1.67 of 4
李小龙   2 of 4

3 marked, with a mean of 2.56 of 4.

Most failed  Students
double:some    2 of 3
double:secret  1 of 3
""", ""))

    def test_a_terminal_gets_a_progress_bar(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        output = subprocess.check_output(
            [HORNLET, "--grade=marks.plt", "class"], cwd=self.folder, stderr=terminal, text=True,
            env={**os.environ, "TERM": "xterm"}, timeout=PATIENCE)
        self.assertIn(b"\r[" + b"#" * 15 + b"." * 15 + b"] 1 of 2", os.read(screen, 4096))
        self.assertEqual(output, self.grade()[0])

    def test_a_name_stays_text(self):
        for name in [self.ODD, "=1", " @a", "-2"]:
            self.hand_in(name + ".pl")
        self.assertEqual(set(self.points()), {self.ODD, "'=1", "' @a", "'-2", "ann", "bob"})
        students = json.loads(self.grade("--report=json")[0])["students"]
        self.assertIn(self.ODD, [each["student"] for each in students])
        suites = ElementTree.fromstring(self.grade("--report=junit")[0])
        self.assertIn('<b>&"x",\n\\x1b;[1m', [suite.get("name") for suite in suites])
        self.assertNotIn("\x1b", self.grade()[0])

    def test_json(self):
        bob = json.loads(self.grade("--report=json")[0])["students"][1]
        some = bob["tests"][1]
        self.assertEqual((bob["points"], some["points"], some["exact"]), (1.6667, 0.6667, "2r3"))
        self.assertEqual([loss["reason"] for loss in some["losses"]], ["wrong_answer"] * 2)

    def test_junit(self):
        suites = ElementTree.fromstring(self.grade("--report=junit")[0])
        self.assertEqual((suites.get("tests"), suites.get("failures")), ("6", "2"))
        self.assertEqual([(case.get("classname"), case.get("name"))
                          for case in suites.findall("*/testcase[failure]")],
                         [("bob", "double:some"), ("bob", "double:secret")])

    def test_gradescope_takes_the_folder_for_one_submission(self):
        self.save("submission/work.pl", SQUARES)
        output, _ = self.hornlet("--grade=marks.plt", "--report=gradescope", "submission")
        results = json.loads(output)
        self.assertEqual(results["score"], 1.6667)
        keys = ["name", "score", "max_score", "status", "visibility"]
        self.assertEqual([[test[key] for key in keys] for test in results["tests"]],
                         [["double:zero", 1, 1, "passed", "visible"],
                          ["double:some", 0.6667, 2, "failed", "visible"],
                          ["double:secret", 0, 1, "failed", "hidden"]])
        self.assertIn("9", results["tests"][1]["output"])
        self.assertNotIn("1554", output)

    def test_each_student_has_a_feedback_file_of_their_own(self):
        for name in ["Ann", "a:b", "a?b", "-rf", "é" * 126, self.ODD]:
            self.hand_in(name + ".pl")
        self.grade("--feedback=out/week 1")
        names = os.listdir(self.folder / "out/week 1")
        self.assertEqual(len({name.lower() for name in names}), 8)
        for name in names:
            self.assertRegex(name, r'\A\w[^\0-\x1f:?<>"]*\.txt\Z')
        feedback = (self.folder / "out/week 1/bob.txt").read_text()
        self.assertTrue(feedback.startswith("bob: 1.67 of 4\n"), feedback)
        self.assertIn("double:secret: 0 of 1 (a hidden test)\n", feedback)
        self.assertNotIn("777", feedback)

    def test_feedback_that_cannot_be_written_is_an_error(self):
        self.assertIn("cannot be made", self.refusal("--feedback=marks.plt"))
        (self.folder / "out/ann.txt").mkdir(parents=True)
        self.assertIn("ann.txt", self.refusal("--feedback=out"))
        self.assertEqual(os.listdir(self.folder / "out"), ["ann.txt"])

    def parts(self, count):
        names = [f"{number}.json" for number in range(1, count + 1)]
        for number, name in enumerate(names, 1):
            self.save(name, self.grade("--report=json", f"--part={number}/{count}")[0])
        return names

    def test_joined_parts_are_the_whole(self):
        self.hand_in(self.ODD + ".pl", "")
        for count in [2, 4]:
            names = self.parts(count)
            for kind in ["text", "csv", "json", "junit"]:
                with self.subTest(count=count, kind=kind):
                    self.assertEqual(self.hornlet("--join", f"--report={kind}", *names[::-1]),
                                     self.grade(f"--report={kind}"))

    def test_strict_mode_changes_no_mark(self):
        self.save("strict.json", self.grade("--iso", "--report=json", "--feedback=out")[0])
        self.assertEqual(self.hornlet("--iso", "--join", "strict.json"), self.grade())
        self.assertIn("With the expected 6", (self.folder / "out/bob.txt").read_text())

    def test_parts_that_do_not_make_a_class_are_refused(self):
        first, second = self.parts(2)
        self.save("cut.json", (self.folder / second).read_text()[:-20])
        self.save("marks.plt", TESTS.replace("points(2)", "points(3)"))
        self.save("other.json", self.grade("--report=json", "--part=2/2")[0])
        for others, problem in [([], "part 2/2"), ([second, second], "both the student `bob`"),
                                (["cut.json"], "cannot be read"),
                                (["other.json"], "different tests")]:
            output, messages = self.hornlet("--join", first, *others, status=1)
            self.assertEqual(output, "")
            self.assertIn(problem, messages)
