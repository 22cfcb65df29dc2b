"""Encodings, line ends, and programs that only look as if they needed a repair."""

import re

from support import CommandLineTest

SHOW = b"main :- forall(word(W), (write(W), nl)).\n"
TWO_WAYS = "word('é').\n".encode()  # Ã© in Latin-1.
LATIN = b":- encoding(iso_latin_1).\n"


class SourceTest(CommandLineTest):
    def run_bytes(self, contents, status=0):
        (self.folder / "prog.pl").write_bytes(contents)
        return self.hornlet("-g", "main", "-t", "halt", "prog.pl", status=status)

    def run_goal(self, goal, contents):
        (self.folder / "data.pl").write_bytes(contents)
        return self.hornlet("-g", goal, "-t", "halt")


class Encodings(SourceTest):
    def test_stray_bytes_get_one_warning_at_the_first(self):
        for start in [b"", b"\xef\xbb\xbf", b":- encoding(utf8). "]:
            with self.subTest(start):
                strays = "word('“é”').\nword(à).\n".encode("cp1252")
                output, messages = self.run_bytes(start + TWO_WAYS + strays + SHOW)
                self.assertEqual(output, "é\n“é”\nà\n")
                self.assertEqual(re.findall(r"(\S+) warning", messages), ["prog.pl:2:7:"])
                self.assertIn("save the file as UTF-8", messages)

    def test_a_declaration_holds_as_far_as_the_next(self):
        program = TWO_WAYS + LATIN + TWO_WAYS + b"word(\xe0).\n:- encoding(utf8).\n" + TWO_WAYS
        self.assertEqual(self.run_bytes(program + SHOW), ("é\nÃ©\nà\né\n", ""))

    def test_a_declaration_that_does_not_count(self):
        for start in [b"\xef\xbb\xbf" + LATIN, b"/*\n" + LATIN + b"*/\n"]:
            self.assertEqual(self.run_bytes(start + TWO_WAYS + SHOW), ("é\n", ""))

    def test_an_unknown_encoding_is_an_error(self):
        self.assertIn("klingon", self.run_bytes(b":- encoding(klingon).\nmain.\n", status=1)[1])

    def test_a_message_shows_the_declared_text(self):
        messages = self.run_bytes(LATIN + "word('é', Lone).\nmain.\n".encode())[1]
        self.assertIn("prog.pl:2:12:", messages)
        self.assertIn("word('Ã©', Lone).", messages)

    def test_the_option_of_load_files(self):
        for options, contents, shown in [
            ("encoding(iso_latin_1)", TWO_WAYS + SHOW, "Ã©\n"),
            ("encoding(utf16le)", ("é.\n" + (TWO_WAYS + SHOW).decode()).encode("utf-16-le"), "é\n"),
            ("stream(S)", LATIN + TWO_WAYS + SHOW, "Ã©\n"),
            ("stream(S), encoding(iso_latin_1)", TWO_WAYS + SHOW, "Ã©\n"),
        ]:
            with self.subTest(options):
                goal = f"open('data.pl', read, S), load_files(data, [{options}]), close(S), main"
                self.assertEqual(self.run_goal(goal, contents), (shown, ""))

    def test_a_file_of_data_gets_the_warning_too(self):
        output, messages = self.run_goal("read_file_to_string('data.pl', S, []), write(S)",
                                         b"a\n\xe9\n\xe0\n")
        self.assertEqual(output, "a\né\nà\n")
        self.assertEqual(re.findall(r"line (\d) of `data.pl` is not UTF-8", messages), ["2"])


class LineEnds(SourceTest):
    def test_reading(self):
        for kind, shown in [("posix", r'"a\r\nb\n"-posix'), ("dos", r'"a\nb\n"-dos'),
                            ("detect", r'"a\nb\n"-dos')]:
            goal = (f"open('data.pl', read, S, [newline({kind})]), read_string(S, _, Text),"
                    "stream_property(S, newline(Kind)), writeq(Text-Kind)")
            self.assertEqual(self.run_goal(goal, b"a\r\nb\n"), (shown, ""))

    def test_writing(self):
        for name, codec in [("utf8", "utf-8"), ("utf16le", "utf-16-le")]:
            self.run_goal(f"open('data.pl', write, S, [newline(dos), encoding({name})]),"
                          r"format(S, 'é~nb\r', []), nl(S), close(S)", b"")
            self.assertEqual((self.folder / "data.pl").read_bytes(), "é\r\nb\r\n".encode(codec))


class Repairs(SourceTest):
    def test_a_first_line_with_a_hash_is_skipped(self):
        output, messages = self.run_bytes(b"# Week 3, it's late\nword(a).\n" + SHOW)
        self.assertEqual(output, "a\n")
        self.assertRegex(messages, r"\Aprog\.pl:1:1: warning: this first line was skipped")

    def test_a_program_that_is_right_stays_as_it_is(self):
        for program, shown in [
            (b"word(W) :- atom_codes(W, `\n1\n2\n`).\n", "\n1\n2\n\n"),
            (b"word(W) :- W = x-'\n1\n2\n'.\n", "x-\n1\n2\n\n"),
            (b"%PDF-files are listed here\nword(a).\n", "a\n"),
            (b"word(W) :- W = [\n1\n,\n~~~\n].\n", "[1,~~~]\n"),
            (b":- if(false).\n1 a(b).\n2 a(c).\n:- endif.\nword(a).\n", "a\n"),
        ]:
            with self.subTest(program):
                self.assertEqual(self.run_bytes(program + SHOW), (shown, ""))

    def test_operators_from_another_file_are_respected(self):
        self.save("ops.pl", ":- op(700, xfx, is_word).\n")
        program = b":- [ops].\n1 is_word(a).\n2 is_word(b).\nword(N) :- N is_word _.\n"
        self.assertEqual(self.run_bytes(program + SHOW), ("1\n2\n", ""))

    def test_back_quoted_numbers_survive_a_mistake_elsewhere(self):
        program = b"bad(a b).\nword(W) :- atom_codes(W, `\n1\n2\n`).\n"
        self.assertEqual(self.run_bytes(program + SHOW, status=1)[0], "\n1\n2\n\n")
