"""Runs hornlet.exe under Wine, whose drive Z: is the root folder of this machine."""

import os
import pathlib
from unittest import mock

from support import CommandLineTest

PROGRAMS = pathlib.Path(os.environ["HORNLET_EXE"]).parent / "tests" / "windows"
DRIVES = pathlib.Path(os.environ["WINEPREFIX"]) / "dosdevices"


class WindowsTest(CommandLineTest):
    def setUp(self):
        super().setUp()
        self.here = f"Z:{self.folder.resolve()}"

    def set_variables(self, **variables):
        patch = mock.patch.dict(os.environ, variables)
        patch.start()
        self.addCleanup(patch.stop)

    def use_program(self, name):
        self.set_variables(HORNLET_EXE=str(PROGRAMS / name))

    def printed(self, goal, *arguments, **options):
        return self.quietly("-g", goal, "-t", "halt", *arguments, **options)

    def values(self, *goals, arguments=()):
        """What each goal binds X to, or the name of its error, or `false`."""
        shown = ("forall(member(G, [%s]), (catch((G -> true ; X = false), error(E, _),"
                 " functor(E, X, _)), write(X), nl))")
        return self.printed(shown % ", ".join(f"({goal})" for goal in goals),
                            *arguments).splitlines()

    def assert_values(self, expected, *arguments):
        self.assertEqual(dict(zip(expected, self.values(*expected, arguments=arguments))), expected)


def quoted(path):
    """As a Prolog atom."""
    return "'" + path.replace("\\", "\\\\") + "'"
