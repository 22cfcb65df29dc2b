"""Programs, test files and folders as other systems and keyboards leave them."""

import os
import unittest

from support import CommandLineTest
from test_marking import MARKS, RIGHT, MarkingTest

MAIN = "main :- write(ok).\n"
COMPOSED, DECOMPOSED = "caf\xe9", "cafe\u0301"
ACCENTS = "with the accents stored another way"


class Contents(CommandLineTest):
    def test_padding_at_the_end_is_not_part_of_the_program(self):
        for padding in ["\x1a\r\n", "\x1a" * 100, "\0", "\0" * 900, "\x1a" + "\0" * 50]:
            with self.subTest(padding=padding[:3]):
                self.assertEqual(self.run_main(MAIN + padding), ("ok", ""))

    def test_other_kinds_of_file_are_named(self):
        for text, kind in [("\0" * 100, "a binary file"),
                           ('{\n "cells": [\n ],\n "nbformat": 4\n}\n', "a Jupyter notebook"),
                           ("version https://git-lfs.github.com/spec/v1\nsize 9\n", "Git LFS")]:
            self.save("prog.pl", text)
            self.assertIn(kind, self.hornlet("--check", "prog.pl", status=1)[1])

    def test_full_width_punctuation_is_named_once_for_a_line(self):
        for clause, wide, plain in [("p(a\uff0cb\uff0cc).", "\uff0c", ","),
                                    ("p\uff08a\uff09.", "\uff08", "("),
                                    ("p(X) \uff1a- q(X).", "\uff1a-", ":-"),
                                    ("p(a)\u3002", "\u3002", ".")]:
            with self.subTest(clause):
                output, messages = self.run_main(f"{clause}\n{MAIN}", status=1)
                self.assertEqual((output, messages.count("error:")), ("ok", 1))
                self.assertIn(f"`{wide}` is full-width punctuation", messages)
                self.assertIn(f"type `{plain}`", messages)

    def test_a_name_whose_accents_are_stored_another_way(self):
        for called, defined in [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)]:
            _, messages = self.run_main(f"main :- {called}.\n{defined}.\n", status=2)
            self.assertIn(f"there is {defined}/0, {ACCENTS}", messages)
        self.assertNotIn(ACCENTS, self.run_main(f"main :- cafe.\n{DECOMPOSED}.\n", status=2)[1])


class Names(CommandLineTest):
    def missing(self, name):
        if (self.folder / name).exists():
            self.skipTest("this file system takes the two names for one")
        return self.hornlet("--check", name, status=1)[1]

    def test_another_case(self):
        self.save("work/Family.PL", MAIN)
        self.assertIn("did you mean `work/Family.PL`?", self.missing("work/family.pl"))

    def test_a_name_from_a_mac(self):
        self.save(f"{DECOMPOSED}.pl", MAIN)
        self.assertIn(f"`{DECOMPOSED}.pl`, {ACCENTS}", self.missing(f"{COMPOSED}.pl"))

    @unittest.skipIf(os.name == "nt", "links need a privilege")
    def test_a_broken_link(self):
        (self.folder / "prog.pl").symlink_to("gone.pl")
        self.assertIn("it is a link to `gone.pl`", self.missing("prog.pl"))

    def test_a_file_that_the_tests_cannot_load_gets_the_usual_message(self):
        self.save("prog.pl.txt", RIGHT)
        self.save("marks.plt", MARKS)
        output, _ = self.hornlet("--test", "prog.pl", "marks.plt", status=1)
        self.assertIn("the file `prog.pl` does not exist", output)
        self.assertIn("did you mean `prog.pl.txt`?", output)


class Classes(MarkingTest):
    def test_what_file_managers_leave_is_no_student(self):
        for name in ["Desktop.ini", "THUMBS.DB", "~$notes.docx"]:
            self.save(f"class/{name}", "x")
        self.all_get(7, {"ann": RIGHT, "padded": RIGHT + "\x1a" * 100})

    @unittest.skipIf(os.name == "nt", "the submission could not have that name")
    def test_no_feedback_has_the_name_of_a_device(self):
        self.grade({"Con": RIGHT, "Connie": RIGHT}, "--feedback=out")
        names = " ".join(sorted(os.listdir(self.folder / "out"), key=len))
        self.assertRegex(names, r"^Connie\.txt [0-9a-f]{8}-Con\.txt$")

    @unittest.skipIf(os.name == "nt" or os.geteuid() == 0, "permissions do not hold")
    def test_a_feedback_folder_that_is_read_only_stops_the_run_at_the_start(self):
        (self.folder / "out").mkdir(0o555)
        self.assertEqual(self.grade({"ann": RIGHT}, "--feedback=out", status=1),
                         ("", "error: `out` cannot be written: Permission denied\n"))
