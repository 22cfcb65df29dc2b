"""Programs that read their input: at a pseudo-terminal, with plain lines, and from a pipe."""

import os
import pty
import select
import signal
import termios
import time

from support import HORNLET, PATIENCE, CommandLineTest

UP, LEFT, HOME = "\x1b[A", "\x1b[D", "\x1b[H"
MARKS_ON, MARKS_OFF = "\x1b[?2004h", "\x1b[?2004l"
DONE = "\n\n?- "
PROGRAM = """
pick(X) :- read(L), member(X, L).
letter(X) :- get_char(C), member(X, [C, other]).
name(X) :- write('Name? '), read_line_to_string(user_input, X).
"""


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class AtATerminal(CommandLineTest):
    def start(self, *arguments, ending="?- ", **environment):
        self.save("p.pl", PROGRAM)
        environment = {"TERM": "xterm", "XDG_STATE_HOME": str(self.folder), **environment}
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(self.folder)
            os.execve(HORNLET, [HORNLET, *arguments, "p.pl"], environment)
        self.addCleanup(os.close, self.terminal)  # The hang-up ends the process.
        self.sent = b""
        return self.type("", ending)

    def type(self, keys, ending):
        os.write(self.terminal, keys.encode())
        start, shown = len(self.sent), ""
        while not shown.endswith(ending):
            ready, _, _ = select.select([self.terminal], [], [], PATIENCE / 6)
            self.assertTrue(ready, f"waited for {ending!r}, but got {shown!r}")
            self.sent += os.read(self.terminal, 4096)
            shown = self.sent[start:].decode(errors="replace")
            for hidden in "\r", MARKS_ON, MARKS_OFF:
                shown = shown.replace(hidden, "")
        return shown

    def takes_lines(self):
        return bool(termios.tcgetattr(self.terminal)[3] & termios.ICANON)

    def press(self, keys, ending):
        """Waits until single keys are wanted."""
        deadline = time.monotonic() + PATIENCE
        while self.takes_lines() and time.monotonic() < deadline:
            time.sleep(0.005)
        return self.type(keys, ending)

    def answer(self, query, prompt, keys):
        self.type(query + "\r", "\n" + prompt)
        return self.press(keys, DONE).split("\n")[-3]

    def test_more_answers_follow_a_read(self):
        self.start()
        for query, line in ("pick(X).", "[r, other]. % two"), ("letter(X).", "red."):
            self.type(query + "\r", "|: ")
            self.press(line + "\r", "X = r ")
            self.assertEqual(self.press(";", DONE), ";\nX = other." + DONE)

    def test_plain_lines_give_more_answers(self):
        for environment in {"TERM": "dumb"}, {"INSIDE_EMACS": "29.1,comint"}:
            self.start(**environment)
            self.type("pick(X).\n", "|: ")
            self.type("[a, b, c, d].\n", "X = a ")
            self.assertEqual(self.press(";\n", "b "), ";\nX = b ")
            self.assertEqual(self.press(";\n", "c "), ";\nX = c ")
            self.assertEqual(self.press("\n", DONE), "." + DONE)
            self.assertNotIn(b"\x1b[?", self.sent)

    def test_no_tty_leaves_questions_to_the_terminal(self):
        self.start("--no-tty")
        self.type("read(X).\n", "|: ")
        self.assertTrue(self.takes_lines())
        self.assertIn("X = a.", self.type("a.\n", DONE))

    def test_each_kind_of_read_is_edited(self):
        self.start()
        self.assertEqual(self.answer("name(X).", "Name? ", f"An{LEFT}é\t\r"), 'X = "Aé\\tn".')
        self.assertEqual(self.answer("read(X).", "|: ", f"f(a,\r).{HOME}b\r"), "X = f(a, b).")
        self.assertEqual(self.answer("get_char(X).", "|: ", f"bc{HOME}a\r"), "X = a.")
        self.assertEqual(self.answer("read(_), read(X).", "|: ", f"a.\rc.{HOME}b\r"), "X = bc.")

    def test_what_the_program_wrote_is_the_prompt(self):
        self.start()
        self.type("write('\\e[1mA\\e[0m\\t'), name(X).\r", "\tName? ")
        self.press("n", "n")
        self.assertEqual(self.type(HOME, "\x1b[14C"),
                         "\x1b[J\x1b[1mA\x1b[0m       Name? n\x1b[14C")

    def test_answers_are_recalled_but_not_saved(self):
        self.start()
        self.answer("name(X).", "Name? ", "secret\r")
        self.assertEqual(self.answer("name(Y).", "Name? ", UP + "\r"), 'Y = "secret".')
        self.assertEqual((self.folder / "hornlet/history").read_text(), "name(X).\nname(Y).\n")

    def test_ctrl_d_ends_the_input_once(self):
        self.start()
        self.assertEqual(self.answer("read(X).", "|: ", "\x04"), "X = end_of_file.")
        self.assertEqual(self.answer("read(X).", "|: ", "a.\r"), "X = a.")

    def test_ctrl_c_and_a_time_limit_drop_a_half_typed_term(self):
        self.start()
        self.assertIn("aborted", self.answer("read(X).", "|: ", "f(\rg\x03"))
        limited = "catch(call_with_time_limit(1, read(_)), X, true)."
        self.assertEqual(self.answer(limited, "|: ", "f(\rg"), "X = time_limit_exceeded.")
        self.assertEqual(self.answer("read(X).", "|: ", "a.\r"), "X = a.")

    def test_a_paste_is_text(self):
        self.start()
        self.assertIn("X = \"nam\\t\".", self.type(pasted('X = "nam\t".') + "\r", DONE))
        lines = pasted("pick(X).\r[a,\tb].\r;\rY = 1.\r")
        self.assertIn("X = a ;\nX = b.\n", self.type(lines + "\r", "Y = 1." + DONE))
        self.assertEqual(self.answer("name(_), name(X).", "Name? ", pasted("a\rb\x01\tc") + "\r"),
                         'X = "b\\tc".')

    def test_a_script_leaves_the_terminal_as_it_was(self):
        for options, keys, number, status in [
            ([], "Ann\r", 0, 0), ([], "\x04", 0, 0), ([], "A\x03", 0, -signal.SIGINT),
            ([], "", signal.SIGTERM, -signal.SIGTERM), ([], "", signal.SIGHUP, -signal.SIGHUP),
            (["--time-limit=1"], "", 0, 3),
        ]:
            with self.subTest(options=options, keys=keys, signal=number):
                self.start(*options, "-g", "name(_)", "-t", "halt", ending="Name? ")
                self.press(keys, "")
                os.kill(self.process, number)
                self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1]), status)
                self.assertTrue(self.takes_lines())
                try:
                    while more := os.read(self.terminal, 4096):
                        self.sent += more
                except OSError:  # How Linux says that there is no more.
                    pass
                self.assertGreaterEqual(self.sent.decode().rfind(MARKS_OFF),
                                        max(0, self.sent.decode().rfind(MARKS_ON)))


class FromAPipe(CommandLineTest):
    def test_the_rest_of_a_line_does_not_stop_the_query(self):
        self.save("p.pl", PROGRAM)
        for lines in ["pick(X).\n[r, other].\n;\n", "pick(X).\n[r, other]. % two\n;\n",
                      "pick(X).\n[r, other]. ;\n", "letter(X).\nr\n;\n", "letter(X).\nred.\n;\n"]:
            self.assertEqual(self.quietly("p.pl", stdin=lines), "X = r ;\nX = other.\n\n")

    def test_only_a_whole_query_is_kept_of_it(self):
        self.assertEqual(self.quietly(stdin="get_char(X).\nyes\nread(Y).\na. Z = 1.\n"),
                         "X = y.\n\nY = a.\n\nZ = 1.\n\n")
