"""What the tests of native code share."""

import functools
import subprocess

from support import HORNLET, PATIENCE, CommandLineTest


@functools.lru_cache
def has_native_code():
    goal = "disassemble(native(lists:append/3)) -> halt ; halt(7)"
    result = subprocess.run([HORNLET, "-g", goal], capture_output=True, timeout=PATIENCE)
    assert result.returncode in (0, 7), result.stderr
    return result.returncode == 0


class NativeTest(CommandLineTest):
    def setUp(self):
        if not has_native_code():
            self.skipTest("this build has no native code")
        super().setUp()
