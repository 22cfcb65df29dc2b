"""Runs the hornlet named by $HORNLET in a fresh folder."""

import os
import pathlib
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
HORNLET = os.path.abspath(os.environ.get("HORNLET", ROOT / "build" / "hornlet"))
PATIENCE = 60  # Seconds: a guard against hangs, wide enough for the sanitizers.
COLOURS = "colour(red).\ncolour(green).\ncolour(blue).\n"


class CommandLineTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def save(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def hornlet(self, *arguments, stdin="", status=0):
        """Checks the exit status, and returns standard output and standard error."""
        result = subprocess.run([HORNLET, *arguments], input=stdin, cwd=self.folder,
                                capture_output=True, encoding="utf-8", timeout=PATIENCE)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout, result.stderr

    def quietly(self, *arguments, **options):
        """Checks that there is no message, and returns standard output."""
        output, messages = self.hornlet(*arguments, **options)
        self.assertEqual(messages, "")
        return output

    def run_main(self, program, status=0):
        self.save("prog.pl", program)
        return self.hornlet("-g", "main", "-t", "halt", "prog.pl", status=status)
