"""The prompt in Wine's console, which lies on a pseudo-terminal.

That console passes escape sequences on without following them, and adds its own. So these tests
look at what the keys come to, and not at where the cursor is.
"""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import time

from support import COLOURS, HORNLET, PATIENCE
from wine_support import DRIVES, WindowsTest

UP, LEFT, HOME, END, DELETE = ("\x1b[" + key for key in [*"ADHF", "3~"])
BACKSPACE, CONTROL_C = "\x7f", "\x03"
CONTROL_C_STATUS = 0x3A  # The low byte of STATUS_CONTROL_C_EXIT.


class Console(WindowsTest):
    def setUp(self):
        super().setUp()
        self.save("c.pl", COLOURS)
        self.running = set()

    def start(self, *arguments, until, **variables):
        environment = {name: value for name, value in os.environ.items()
                       if name not in ("TERM", "NO_COLOR", "XDG_STATE_HOME")}
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.chdir(self.folder)
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", 200, 200, 0, 0))
            os.execve(HORNLET, [HORNLET, "c.pl", *arguments], environment | variables)
        self.running.add(self.process)
        self.addCleanup(self.stop, self.process, self.terminal)
        self.type("", until)

    def stop(self, process, terminal):
        if process in self.running:
            os.kill(process, signal.SIGKILL)
            os.waitpid(process, 0)
        os.close(terminal)

    def type(self, keys, pattern):
        """Waits until what is shown, without its escape sequences, has the pattern."""
        os.write(self.terminal, keys.encode())
        shown = b""
        while not re.search(pattern, re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "",
                                            shown.decode(errors="replace")).rstrip(" ")):
            ready, _, _ = select.select([self.terminal], [], [], PATIENCE)
            self.assertTrue(ready, f"waited for {pattern!r}, but got {shown!r}")
            shown += os.read(self.terminal, 4096)
        return shown.decode(errors="replace")

    def start_prompt(self, *arguments, **variables):
        """Wine takes the pseudo-terminal over only at the first read, which follows the prompt."""
        self.start(*arguments, until=r"\?-$", **variables)
        deadline = time.monotonic() + PATIENCE
        while termios.tcgetattr(self.terminal)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.005)

    def ask(self, keys, answer):
        return self.type(keys + "\r", re.escape(answer) + r"\n+\?-$")

    def exit_status(self):
        self.running.remove(self.process)
        return os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])

    def test_keys_edit_the_line(self):
        self.start_prompt()
        self.ask(f"xX is 12{LEFT}*{HOME}{DELETE}{END}9{BACKSPACE}1.", "X = 21.")

    def test_any_character_can_be_typed_and_shown(self):
        self.start_prompt()
        self.ask("atom_codes('é東😀', X).", "X = [233, 26481, 128512].")
        self.ask("atom_codes(X, [955, 233]).", "X = λé.")

    def test_one_key_asks_for_the_next_answer(self):
        self.start_prompt()
        self.type("colour(X).\r", "X = red$")
        self.type(";", "X = green$")
        self.type("\r", r"\?-$")

    def test_errors_have_colour_unless_it_is_refused(self):
        self.start_prompt()
        self.assertIn("\x1b[1;31merror", self.ask("nonsense.", "is not defined"))
        self.start_prompt(NO_COLOR="1")
        self.assertNotIn("\x1b[1;31m", self.ask("nonsense.", "is not defined"))

    def test_the_history_is_kept_in_the_local_application_data(self):
        for old in DRIVES.glob("c:/users/*/AppData/Local/hornlet/history*"):
            old.unlink()
        self.start_prompt()
        self.ask("X is 6 * 7.", "X = 42.")
        [history] = DRIVES.glob("c:/users/*/AppData/Local/hornlet/history")
        self.assertEqual(history.read_text(), "X is 6 * 7.\n")
        self.start_prompt()
        self.ask(UP, "X = 42.")

    def test_control_c_stops_a_query_and_not_the_prompt(self):
        self.start_prompt()
        self.type("X is 6 * 7, writeln(X), repeat, fail.\r", "42\n")
        self.type(CONTROL_C, "a: abort.*explain")
        self.type("a", r"aborted\n+\?-$")
        self.type("halt(4).\r", "halt")
        self.assertEqual(self.exit_status(), 4)

    def test_without_the_editor_the_console_gives_lines_and_control_c_ends_a_read(self):
        self.start_prompt("--sandbox")
        self.ask("atom_length('é東', X).", "X = 2.")
        self.type("read(X).\r", r"\|:$")
        self.type(CONTROL_C, r"aborted\n+\?-$")
        self.ask("X is 6 * 7.", "X = 42.")

    def test_control_c_ends_a_script_and_keeps_what_it_wrote(self):
        self.start("-g", "open(f, write, S), write(S, kept), writeln(ready), repeat, fail",
                   until="ready")
        os.write(self.terminal, CONTROL_C.encode())
        self.assertEqual(self.exit_status(), CONTROL_C_STATUS)
        self.assertEqual((self.folder / "f").read_text(), "kept")
