"""Whole programs of the kinds that courses set print what SWI-Prolog 9 prints for them.

tests/course/NAME.out is the output of main/0 in NAME.pl, which is there or in programs/. NAME.in is
what is typed, if anything is.
"""

import shutil

from support import ROOT, CommandLineTest

COURSE = ROOT / "tests" / "course"


class Course(CommandLineTest):
    def test_each_program_prints_what_is_expected(self):
        for source in COURSE, ROOT / "programs":
            shutil.copytree(source, self.folder, dirs_exist_ok=True)
        outputs = sorted(COURSE.glob("*.out"))
        self.assertGreaterEqual(len(outputs), 12)
        for output in outputs:
            with self.subTest(output.stem):
                keys = output.with_suffix(".in")
                typed = keys.read_text(encoding="utf-8") if keys.exists() else ""
                printed = self.quietly("-g", "main", "-t", "halt", f"{output.stem}.pl", stdin=typed)
                self.assertEqual(printed, output.read_text(encoding="utf-8"))
