"""Names on the disk that are not UTF-8."""

import os

from support import CommandLineTest


class FileNames(CommandLineTest):
    def test_a_listed_name_can_be_opened_whatever_its_bytes(self):
        names = [b"Jos\xe9", b"\x8aimon", b"\xc3\xa9\xe9"]
        for number, name in enumerate(names):
            self.save(os.fsdecode(b"old/%s/%s.pl" % (name, name)), f"seen({number}).\n")
        query = ("directory_files(old, Names), member(Name, Names), Name \\== '.', Name \\== '..',"
                 "format(atom(File), 'old/~w/~w.pl', [Name, Name]),"
                 "read_file_to_terms(File, [seen(N)], []), writeln(N-Name), fail ; true")
        self.assertCountEqual(self.quietly("-g", query, "-t", "halt").split(),
                              ["0-José", "1-Šimon", "2-éé"])

    def test_a_new_name_is_utf8(self):
        self.save(os.fsdecode(b"M\xfcller/old.pl"), "")
        self.quietly("-g", "tell('Müller/né.pl'), told", "-t", "halt")
        self.assertIn("né.pl".encode(), os.listdir(os.fsencode(self.folder) + b"/M\xfcller"))
