"""The toplevel on a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import time

from support import COLOURS, HORNLET, ROOT, CommandLineTest

PATIENCE = 10  # Seconds to wait for the terminal to show something.
UP, DOWN, RIGHT, LEFT, HOME, END, DELETE = ("\x1b[" + key for key in [*"ABCDHF", "3~"])


def control(letter):
    return chr(ord(letter) - ord("a") + 1)


class Terminal(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.running = set()
        self.save("c.pl", COLOURS)

    def start(self, **environment):
        environment = {"TERM": "xterm", "XDG_STATE_HOME": str(self.folder / "state"), **environment}
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(self.folder)
            os.execve(HORNLET, [HORNLET, "c.pl"], environment)
        self.running.add(self.process)
        self.addCleanup(self.stop, self.process, self.terminal)
        return self.read_until("?- ")

    def stop(self, process, terminal):
        if process in self.running:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)
        os.close(terminal)

    def read_until(self, ending):
        text = b""
        while not text.replace(b"\r", b"").decode(errors="replace").endswith(ending):
            ready, _, _ = select.select([self.terminal], [], [], PATIENCE)
            self.assertTrue(ready, f"waited for {ending!r}, but got {text!r}")
            text = re.sub(rb"\x1b\[\?2004[hl]", b"", text + os.read(self.terminal, 4096))
        return text.decode().replace("\r", "")

    def type(self, text, ending):
        os.write(self.terminal, text.encode())
        return self.read_until(ending)

    def takes_lines(self):
        return bool(termios.tcgetattr(self.terminal)[3] & termios.ICANON)

    def press(self, key, ending):
        """Waits until single keys are wanted, so that the terminal does not echo this one."""
        deadline = time.monotonic() + PATIENCE
        while self.takes_lines() and time.monotonic() < deadline:
            time.sleep(0.005)
        return self.type(key, ending)

    def ask(self, keys):
        """Types the keys and Enter, and returns the last line of the answer."""
        return self.type(keys + "\r", "\n\n?- ").split("\n")[-3]

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while not (ended := os.waitpid(self.process, os.WNOHANG))[0]:
            self.assertLess(time.monotonic(), deadline, "it did not exit")
            time.sleep(0.005)
        self.running.remove(self.process)
        return os.waitstatus_to_exitcode(ended[1])

    def test_there_is_a_banner_and_a_prompt(self):
        self.assertRegex(self.start(), r"^Hornlet .*\n\n\?- $")
        self.assertEqual(self.type("X = 1.\n", "?- "), "X = 1.\nX = 1.\n\n?- ")

    def test_semicolon_and_space_need_no_enter(self):
        self.start()
        self.type("colour(X).\n", "X = red ")
        self.assertEqual(self.press(";", "green "), ";\nX = green ")
        self.assertEqual(self.press(" ", "?- "), ";\nX = blue.\n\n?- ")

    def test_star_gives_the_rest(self):
        self.start()
        self.type("colour(X).\n", "X = red ")
        self.assertEqual(self.press("*", "?- "), ";\nX = green ;\nX = blue.\n\n?- ")

    def test_enter_and_full_stop_stop(self):
        self.start()
        for key in "\r.":
            self.type("colour(X).\n", "X = red ")
            self.assertEqual(self.press(key, "?- "), ".\n\n?- ")

    def test_another_key_lists_the_keys(self):
        self.start()
        self.type("colour(X).\n", "X = red ")
        self.assertIn("next answer", self.press("h", "stop "))
        self.assertEqual(self.press(";", "green "), ";\nX = green ")

    def test_a_query_may_span_lines(self):
        self.start()
        self.type("X =\n", "|    ")
        self.assertEqual(self.type("1.\n", "?- "), "1.\nX = 1.\n\n?- ")

    def test_interrupt_keeps_the_program(self):
        self.start()
        self.type("write(looping), nl, flush_output, repeat, fail.\n", "looping\n")
        self.type("\x03", "explain ? ")
        self.assertIn("aborted", self.press("\x03", "?- "))
        self.type("colour(X).\n", "X = red ")
        self.assertIn("aborted", self.press("\x03", "?- "))
        self.assertIn("true.", self.type("colour(red).\n", "?- "))

    def test_end_of_input_exits_0_even_after_an_error(self):
        self.start()
        self.type("nonsense.\n", "?- ")
        self.type("\x04", "\n")
        self.assertEqual(self.exit_status(), 0)

    def test_messages_are_coloured(self):
        self.start()
        self.assertIn("\x1b[1;31merror\x1b[0m", self.type("nonsense.\n", "?- "))

    def test_no_color_is_obeyed(self):
        self.start(NO_COLOR="1")
        self.assertEqual(self.type("nonsense.\n", "?- "),
                         "nonsense.\nerror: the predicate nonsense/0 is not defined\n\n?- ")

    def test_keys_edit_the_line(self):
        self.start()
        for keys, answer in [
            (f"X = ac.{LEFT}{LEFT}b", "abc"),
            (f"= a{HOME}X {END}.", "a"),
            (f"YX = ab\x7f.{control('a')}{DELETE}", "a"),
            (f"junk{control('u')}X = junk {control('w')}b.", "b"),
            (f"c.X = {HOME}{RIGHT}{RIGHT}{control('k')}{HOME}{control('y')}", "c"),
            (f"X = ab{control('t')}.", "ba"),
            ("X = one-two.\x1bb\x1b[1;5D\x1bdsix", "six-two"),
            (f"X = 'é日本e\u0301\x7f{LEFT}語{END}'.", "é日語本"),
            ("X = \x1b[15~d.", "d"),
        ]:
            self.assertEqual(self.ask(keys), f"X = {answer}.")

    def test_a_wide_line_is_redrawn_from_its_first_row(self):
        self.start()
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 10, 0, 0))
        self.type("X = " + "日" * 7 + "z", "z")
        self.assertEqual(self.type(HOME, "\x1b[3C"),
                         "\x1b[2A\x1b[J?- X = 日日日日日日 日z\x1b[2A\x1b[3C")

    def test_interrupt_drops_a_half_typed_query(self):
        self.start()
        self.type("X = [\r", "|    ")
        self.type("junk\x03", "^C\n?- ")
        self.assertEqual(self.ask("X = 1."), "X = 1.")

    def test_pasted_queries_are_not_taken_for_keys(self):
        self.start()
        shown = self.type("colour(X).\rY =\r\tan.\rZ is 1 + 2.\r", "Z = 3.\n\n?- ")
        self.assertIn("X = red .\n", shown)
        self.assertIn("Y = an.\n", shown)

    def test_history_recalls_whole_queries(self):
        self.start()
        self.ask("X = % comment\r1.")
        self.ask("X = 2.")
        self.assertEqual(self.ask(UP + UP), "X = 1.")
        self.assertEqual(self.ask(f"X = 3{UP}{DOWN}."), "X = 3.")

    def test_a_history_of_version_1_is_recalled_whole(self):
        self.save("state/hornlet/history", (ROOT / "tests/stored/history-1").read_text("utf-8"))
        self.start()
        answers = [self.ask(UP * 5) for _ in range(5)]  # Each becomes the newest in turn.
        self.assertEqual(answers, ["X = first.", "X = 'crêpe 日本'.", "X = [1, 2].",
                                   r'X = "a\\b\nc".', "X = 9."])

    def test_two_prompts_share_the_history_file(self):
        self.start()
        first = self.terminal
        self.start()
        self.ask("X =\rsecond.")
        self.terminal = first
        self.ask("X = first.")
        self.start()
        self.assertEqual(self.ask(UP), "X = first.")
        self.assertEqual(self.ask(UP + UP), "X = second.")

    def test_old_history_is_dropped_while_another_prompt_is_open(self):
        self.save("state/hornlet/history", "X = ancient.\n")
        self.save("state/hornlet/history.1", "X = old.\n" * 999)
        self.start()
        first = self.terminal
        self.ask("X = thousandth.")
        self.start()
        self.ask("X = second.")
        self.terminal = first
        self.ask("X = first.")
        folder = self.folder / "state/hornlet"
        self.assertEqual(sorted(path.name for path in folder.iterdir()), ["history.1", "history.2"])
        self.assertEqual((folder / "history.2").read_text(), "X = second.\nX = first.\n")
        self.start()
        self.assertEqual(self.ask(UP * 3), "X = thousandth.")

    def test_history_works_without_its_file(self):
        self.start(XDG_STATE_HOME=str(self.folder / "c.pl"))
        self.assertEqual(self.type("X = 1.\r", "?- "), "X = 1.\nX = 1.\n\n?- ")
        self.assertEqual(self.ask(UP), "X = 1.")

    def test_history_is_searched(self):
        self.save("state/hornlet/history", "X = apple.\nX = apricot.\nX = pear.\n")
        self.start()
        self.assertEqual(self.ask(control("r") + "ap" + control("r")), "X = apple.")
        self.assertEqual(self.ask(control("r") + "aprz\x7f"), "X = apricot.")
        self.assertEqual(self.ask(f"X = 1{control('r')}pear{control('g')}."), "X = 1.")

    def test_tab_completes_predicates(self):
        self.start()
        self.assertEqual(self.ask("colo\t(red)."), "true.")
        self.assertEqual(self.ask("atom_len\t(abc, X)."), "X = 3.")
        self.assertEqual(self.ask("max_mem\t(X, [1, 2])."), "X = 2.")
        self.assertIn("atom_codes", self.type("atom_c\t", "?- atom_c"))

    def test_tab_completes_files(self):
        self.save("My work/family.pl", "parent(tom).\n")
        self.save("animals.pl", "animal(cat).\n")
        self.start()
        self.assertEqual(self.ask("[ani\t], animal(X)."), "X = cat.")
        self.assertEqual(self.ask("consult(My\tf\t), parent(X)."), "X = tom.")

    def test_a_changed_file_is_noted_once(self):
        self.start()
        self.save("c.pl", "colour(pink).\n")
        os.utime(self.folder / "c.pl", (1, 1))
        self.assertIn("c.pl has changed: `make.` reloads it", self.type("true.\r", "it\n?- "))
        self.assertNotIn("changed", self.type("true.\r", "?- "))
        self.assertEqual(self.ask("make, colour(X)."), "X = pink.")

    def test_dumb_terminals_and_emacs_get_plain_lines(self):
        for environment in {"TERM": "dumb"}, {"INSIDE_EMACS": "29.1,comint"}:
            self.start(**environment)
            self.assertTrue(self.takes_lines())
            self.assertEqual(self.type("X = 1.\n", "?- "), "X = 1.\nX = 1.\n\n?- ")

    def test_a_running_query_has_the_usual_terminal(self):
        self.start()
        self.type("read(X), writeln(X), sleep(60).\r", "|: ")
        self.type("a.\r", "\na\n")
        self.assertTrue(self.takes_lines())

    def test_a_read_may_have_a_prompt_of_its_own(self):
        self.start()
        self.type("upcase_atom('who? ', P), prompt1(P), read(X).\r", "\nWHO? ")
        self.assertEqual(self.ask("a."), "X = a.")

    def test_the_terminal_is_restored_on_each_way_out(self):
        for leave in [lambda: self.type("halt.\r", "\n"), lambda: self.type("\x04", "\n"),
                      lambda: os.kill(self.process, signal.SIGTERM)]:
            self.start()
            self.assertFalse(self.takes_lines())
            leave()
            self.exit_status()
            self.assertTrue(self.takes_lines())

    def test_editing_goes_on_after_ctrl_z(self):
        self.start()
        self.type("X = 1" + control("z"), "^Z\n?- X = 1")  # With no shell, nothing stops.
        self.assertFalse(self.takes_lines())
        self.assertEqual(self.ask("2."), "X = 12.")


class Folders(CommandLineTest):
    def test_a_folder_is_made_and_listed(self):
        query = "make_directory(a), make_directory('a/é'), directory_files(a, L0), msort(L0, L)"
        self.assertEqual(self.quietly("-g", query + ", print(L)", "-t", "halt"), "['.',..,é]")

    def test_errors_name_the_folder(self):
        for goal, error in [("directory_files(no, _)", "existence_error(directory,no)"),
                            ("make_directory('.')", "permission_error(create,directory,'.')")]:
            caught = self.quietly("-g", f"catch({goal}, error(E, _), print(E))", "-b")
            self.assertEqual(caught, error)
