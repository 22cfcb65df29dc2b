"""The transcripts in the documents are what hornlet really prints."""

import re
import shlex
import shutil
import subprocess

from support import HORNLET, PATIENCE, ROOT, CommandLineTest


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))


def transcripts(page):
    """Gives the arguments, what was typed and what was printed, for each `$ ./run`."""
    for block in blocks(page, "console"):
        for transcript in re.split(r"(?m)^\$ \./run\b", block)[1:]:
            command, *lines = transcript.splitlines()
            typed = printed = ""
            for line in lines:
                if line.startswith("?- "):
                    typed += line[3:] + "\n"
                else:
                    typed += ";\n" if line.endswith(" ;") else ""
                    printed += line + "\n"
            yield shlex.split(command), typed, printed


class Transcripts(CommandLineTest):
    def test_every_transcript_in_the_readme_is_real(self):
        shutil.copytree(ROOT / "programs", self.folder / "programs")
        found = list(transcripts("README.md"))
        self.assertGreaterEqual(len(found), 4)
        for arguments, typed, printed in found:
            with self.subTest(arguments):
                self.assertEqual(self.quietly(*arguments, stdin=typed).rstrip(), printed.rstrip())

    def test_every_transcript_in_the_tutorial_is_real(self):
        shutil.copytree(ROOT / "programs", self.folder / "programs")
        found = list(transcripts("docs/tutorial.md"))
        self.assertGreaterEqual(len(found), 8)
        for arguments, typed, printed in found:
            with self.subTest(typed):
                result = subprocess.run([HORNLET, *arguments], input=typed, cwd=self.folder,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                        encoding="utf-8", timeout=PATIENCE, check=True)
                self.assertEqual(result.stdout.rstrip(), printed.rstrip())

    def test_the_unit_test_example_is_real(self):
        self.save("double.pl", blocks("docs/testing.md", "prolog")[0])
        [(arguments, _, printed)] = transcripts("docs/testing.md")
        self.assertEqual(self.hornlet(*arguments, status=1)[0], printed)

    def test_the_bytecode_in_the_tour_is_real(self):
        [shown] = blocks("docs/architecture.md", "bytecode")
        queens = ROOT / "programs" / "queens1.pl"
        printed = self.quietly("-g", "disassemble(noattack/2)", "-t", "halt", queens)
        self.assertEqual(printed[: len(shown) - len(" ...\n")] + " ...\n", shown)


class Programs(CommandLineTest):
    def test_each_program_loads_without_a_message(self):
        programs = sorted((ROOT / "programs").glob("*.pl"))
        self.assertTrue(programs)
        for program in programs:
            with self.subTest(program.name):
                self.assertEqual(self.quietly("-b", program), "")

    def test_the_chess_test_prints_every_line_and_then_fails_for_a_wrong_solution(self):
        shutil.copy(ROOT / "programs/chess_check_test.pl", self.folder)
        self.save("chess_check.pl", ":- op(700, xfx, @).\ngame_state(_, white, check).\n")
        output, _ = self.hornlet("-g", "test", "-t", "halt", "chess_check_test.pl", status=1)
        lines = output.splitlines()
        self.assertEqual(len(lines), 12)
        self.assertEqual(lines[:2],
                         ["#1 should be in_play: check", "#2 should be in_play: no answer"])
