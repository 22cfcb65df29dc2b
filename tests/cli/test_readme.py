"""The README and every page in docs/ say what hornlet really does.

Each block of a page is fenced, and is one of these. A mark is an HTML comment on the line above.

    console                     Is run. `$ ` starts a shell command, and `?- ` a query typed to it.
                                A last line of ` ...` stands for more output.
    prolog, marked `file: NAME` Is saved as NAME for the page's commands, and must load.
    prolog, marked `from PATH`  Is a quotation from that file.
    sh, marked `run by PATH`    Is too slow or too invasive to run here, so that script runs it.
    c, marked `run by PATH`     Is compiled and run by that script.
    text                        Is a diagram or output, with no command or query in it.
"""

import collections
import os
import re
import shutil
import subprocess
import unittest

from support import HORNLET, PATIENCE, ROOT, CommandLineTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"(?ms)^(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)^```$")
HOME = "/home/ann"  # What the pages call the folder that their commands run in.

Block = collections.namedtuple("Block", "mark language text")


def read(path):
    return path.read_text(encoding="utf-8")


def blocks(page):
    return [Block(*parts) for parts in FENCED.findall(page)]


def fault(block):
    """Says why no test would check this block, if that is so."""
    kind, _, name = block.mark.rpartition(" ")
    if block.language == "console":
        return None if block.text.startswith("$ ") else "it does not start with a command"
    if block.language == "text":
        has_command = re.search(r"(?m)^ *(\$|\?-|hornlet|\./run) ", block.text)
        return "it has a command or a query" if has_command else None
    if (block.language, kind) == ("prolog", "file:"):
        return "it has a query" if re.search(r"(?m)^\?- ", block.text) else None
    if (block.language, kind) == ("prolog", "from"):
        return None if block.text in read(ROOT / name) else f"it is not in {name}"
    if block.language in ("sh", "c") and kind == "run by":
        return None if (ROOT / name).is_file() else f"there is no {name}"
    return "it is of no known kind"


def unfenced(page):
    """Finds indented blocks, and stray fences. The benchmarks are run by .ci/run."""
    return re.findall(r"(?m)(?<=\n\n) {4}(?!tests/bench/run ).*|^ *(?:```|~~~).*",
                      FENCED.sub("", page))


def session(transcript):
    """Gives a shell script that types what the transcript types, and what it should print."""
    script = printed = ""
    for step in re.split(r"(?m)^\$ ", transcript)[1:]:
        command, *lines = re.split(r"(?<!\\)\n", step.removesuffix("\n"))
        typed = ""
        for line in lines:
            if line.startswith("?- "):
                typed += line[3:] + "\n"
            else:
                typed += ";\n" if line.endswith(" ;") else ""
                typed += line[-1] + "\n" if line[:-1].endswith("if not sure) ") else ""
                printed += line + "\n"
        script += f"{{ {command}\n}} <<'END'\n{typed}END\n"
    return script, printed


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", page)]


class Pages(CommandLineTest):
    def shell(self, script, folder):
        path = f"{folder}/bin{os.pathsep}{os.environ['PATH']}"
        result = subprocess.run(["sh", "-c", script], cwd=folder, env={**os.environ, "PATH": path},
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                encoding="utf-8", timeout=PATIENCE)
        return result.stdout.replace(str(folder.resolve()), HOME)

    def folder_for(self, page):
        """Makes a folder like a clone, with hornlet installed and the page's files saved."""
        folder = self.folder / page.stem
        shutil.copytree(ROOT / "programs", folder / "programs")
        (folder / "bin").mkdir()
        (folder / "bin/hornlet").symlink_to(HORNLET)
        (folder / "run").symlink_to(HORNLET)
        for block in blocks(read(page)):
            if block.mark.startswith("file: "):
                self.save(folder / block.mark.removeprefix("file: "), block.text)
        return folder

    def test_every_transcript_is_real(self):
        count = 0
        for page in PAGES:
            folder = self.folder_for(page)
            for block in blocks(read(page)):
                if block.language == "console":
                    count += 1
                    with self.subTest(page=page.name, block=block.text[:100]):
                        script, expected = session(block.text)
                        printed = self.shell(script, folder)
                        if expected.endswith("\n ...\n"):
                            printed = printed[: len(expected) - len(" ...\n")] + " ...\n"
                        self.assertEqual(printed.rstrip(), expected.rstrip())
        self.assertGreaterEqual(count, 20)

    @unittest.skipUnless(HORNLET == str(ROOT / "build/hornlet"), "./run would make another build")
    def test_the_run_script_starts_hornlet(self):
        printed = subprocess.check_output(["./run", "programs/queens1.pl"], cwd=ROOT, text=True,
                                          input="noattack(1/1, [2/3]).\n", timeout=PATIENCE)
        self.assertEqual(printed.strip(), "true.")

    def test_every_file_of_a_page_loads_without_a_message(self):
        for page in PAGES:
            for block in blocks(read(page)):
                if block.mark.startswith("file: "):
                    with self.subTest(page=page.name, mark=block.mark):
                        self.save("shown.pl", block.text)
                        self.quietly("-b", "-s", "shown.pl")

    def test_no_block_escapes_the_tests(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.assertEqual(unfenced(read(page)), [])
                self.assertEqual([(fault(block), block.text) for block in blocks(read(page))
                                  if fault(block)], [])

    def test_a_block_that_would_escape_is_found(self):
        for page in ["```\n?- true.\n```", "```sh\nls\n```", "```console\n?- true.\n```",
                     "```text\n$ ls\n```", "<!-- from run -->\n```prolog\nnot(there).\n```"]:
            [block] = blocks(page)
            self.assertTrue(fault(block), page)
        self.assertEqual(unfenced("Try:\n\n    hornlet -b\n"), ["    hornlet -b"])

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", read(page)))
            for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(read(target)))

    def test_what_the_prose_names_exists(self):
        options = re.findall(r"--[a-z-]+", self.quietly("--help"))
        table = read(ROOT / "prelude/toplevel/swipl_options.pl")
        options += re.findall(r"'(--[a-z-]+)'", table)
        options += [start + name for name in re.findall(r"(?m)^switch\('?([a-z-]+)", table)
                    for start in ["--", "--no-", "--no"]]
        for page in PAGES:
            for quoted in re.findall(r"`([^`\n]+)`", FENCED.sub("", read(page))):
                with self.subTest(page=page.name, quoted=quoted):
                    for path in re.findall(r"(?<![\w/])(?:tests|docs|\.ci)/[\w./-]+", quoted):
                        self.assertTrue((ROOT / path).exists(), path)
                    if quoted.startswith(("hornlet ", "--")):
                        self.assertLessEqual(set(re.findall(r"--[a-z][a-z-]+", quoted)), {*options})

    def test_the_readme_lists_every_page(self):
        listed = re.findall(r"(?m)^\| \[(docs/.*?)\]", read(PAGES[0]))
        self.assertCountEqual([ROOT / name for name in listed], PAGES[1:])

    def test_every_source_file_in_the_tour_exists(self):
        names = re.findall(r"`([\w/*]+\.(?:c|h|pl|py|ts|mjs))`", read(ROOT / "docs/architecture.md"))
        self.assertTrue(names)
        patterns = ["{}", "src/{}", "src/*/{}", "prelude/*/{}"]
        self.assertEqual([name for name in names
                          if not any(any(ROOT.glob(each.format(name))) for each in patterns)], [])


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
