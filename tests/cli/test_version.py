"""The program has the version that the build gives to the archive and to hornlet.pc."""

import re

from support import ROOT, CommandLineTest


class Version(CommandLineTest):
    def test_the_program_and_the_build_agree(self):
        [version] = re.findall(r"(?m)^  version: '(.*)'", (ROOT / "meson.build").read_text("utf-8"))
        self.assertEqual(self.quietly("--version"), f"Hornlet {version}\n")
