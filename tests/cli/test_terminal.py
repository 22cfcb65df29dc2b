"""The toplevel on a real pseudo-terminal."""

import os
import pty
import select
import signal
import termios
import time

from support import COLOURS, HORNLET, PATIENCE, CommandLineTest


class Terminal(CommandLineTest):
    def start(self, **environment):
        self.save("c.pl", COLOURS)
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(self.folder)
            os.execve(HORNLET, [HORNLET, "c.pl"], {"TERM": "xterm", **environment})
        self.addCleanup(self.stop)
        return self.read_until("?- ")

    def stop(self):
        if self.process:
            os.kill(self.process, signal.SIGKILL)
            os.waitpid(self.process, 0)
        os.close(self.terminal)

    def read_until(self, ending):
        text = b""
        while not text.replace(b"\r", b"").endswith(ending.encode()):
            ready, _, _ = select.select([self.terminal], [], [], PATIENCE)
            self.assertTrue(ready, f"waited for {ending!r}, but got {text!r}")
            text += os.read(self.terminal, 4096)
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

    def exit_status(self):
        _, status = os.waitpid(self.process, 0)
        self.process = None
        return os.waitstatus_to_exitcode(status)

    def test_there_is_a_banner_and_a_prompt(self):
        self.assertRegex(self.start(), r"^Hornlet .*\n\n\?- $")
        self.assertEqual(self.type("X = 1.\n", "?- "), "X = 1.\nX = 1.\n\n?- ")

    def test_semicolon_and_space_need_no_enter(self):
        self.start()
        self.type("colour(X).\n", "X = red ")
        self.assertEqual(self.press(";", "green "), ";\nX = green ")
        self.assertEqual(self.press(" ", "?- "), ";\nX = blue.\n\n?- ")
        self.assertTrue(self.takes_lines())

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
        self.assertIn("aborted", self.type("\x03", "?- "))
        self.type("colour(X).\n", "X = red ")
        self.assertIn("aborted", self.press("\x03", "?- "))
        self.assertTrue(self.takes_lines())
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
