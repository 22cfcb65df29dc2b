"""Files as people save them, and text that is pasted along with a program."""

import re

from support import CommandLineTest

SHOW = "main :- forall(pet(P), (write(P), nl)).\n"
PETS = "pet(cat).\npet(yak).\n" + SHOW


class PastedTest(CommandLineTest):
    def run_bytes(self, contents, goal="main", status=0):
        (self.folder / "prog.pl").write_bytes(contents)
        return self.hornlet("-g", goal, "-t", "halt", "prog.pl", status=status)

    def check_causes(self, program, *causes):
        """Checks that the pets load, and that each message has the given line and words."""
        output, messages = self.run_main(program, status=1)
        self.assertEqual(output, "cat\nyak\n", messages)
        found = re.findall(r"(?m)^prog\.pl:(\d+):\d+: (.*)", messages)
        self.assertEqual([int(line) for line, _ in found], [line for line, _ in causes], messages)
        for (_, headline), (_, words) in zip(found, causes):
            self.assertIn(words, headline)


class SavedText(PastedTest):
    def test_every_encoding_and_line_end_gives_the_same_result(self):
        program = "% Données\npet(crêpe).\npet('Bûche').\n" + SHOW
        for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]:
            for end in ["\n", "\r\n", "\r"]:
                with self.subTest(encoding=encoding, end=end):
                    saved = program.replace("\n", end).encode(encoding)
                    self.assertEqual(self.run_bytes(saved), ("crêpe\nBûche\n", ""))

    def test_unicode_spaces_and_invisible_characters_are_ignored(self):
        program = "\ufeffp\u200bet(cat).\u00a0\n\ufeffpet(\u2003yak\u2060).\n" + SHOW
        self.assertEqual(self.run_main(program), ("cat\nyak\n", ""))

    def test_invisible_characters_inside_numbers_and_comment_marks(self):
        program = "pet(3.\u200b5). /\u200b* so */ pet(0x\u200bf). pet(1.0e\u200b-\u200b1).\n"
        self.assertEqual(self.run_main(program + SHOW), ("3.5\n15\n0.1\n", ""))

    def test_a_line_separator_ends_a_comment(self):
        self.assertEqual(self.run_main("% Pets\u2028" + PETS), ("cat\nyak\n", ""))

    def test_the_end_mark_of_dos_is_ignored(self):
        self.assertEqual(self.run_main(PETS + "\x1a"), ("cat\nyak\n", ""))

    def test_typography_is_read_as_meant_unless_it_is_content(self):
        output, messages = self.run_main("pet(‘a b’).\npet('it’s 9–5'). % “\npet(−1).\n" + SHOW)
        self.assertEqual(output, "a b\nit’s 9–5\n-1\n")
        self.assertEqual(re.findall(r"prog\.pl:(\d):\d+: warning", messages), ["1", "3"])

    def test_a_doubled_curly_quote_and_a_long_dash_in_an_arrow(self):
        program = "pet(‘it’’s’).\nword —> [yak].\npet(P) :— phrase(word, [P]).\n"
        output, _ = self.run_main(":- discontiguous pet/1.\n" + program + SHOW)
        self.assertEqual(output, "it's\nyak\n")

    def test_an_empty_file_gets_no_message(self):
        for contents in [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\r\n"]:
            self.assertEqual(self.run_bytes(contents, "true"), ("", ""))

    def test_another_kind_of_file_gets_one_line(self):
        for kind, contents in {
            "PDF": b"%PDF-1.4\n1 0 obj\n<< >>\nendobj. x y. z w.\n",
            "RTF": b"{\\rtf1\\ansi pet(cat).\\par\npet(yak).\\par}",
            "HTML": b"\n<!DOCTYPE html>\n<pre>pet(cat).\n</pre>",
            "ZIP": b"PK\x03\x04\x14\x00[Content_Types].xml",
            "Word": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(40),
            "Perl": b"#!/usr/bin/perl\nmy $x = 1;\n",
            "binary": b"\x7fELF" + bytes(range(256)),
        }.items():
            with self.subTest(kind):
                messages = self.run_bytes(contents, "true", status=1)[1]
                self.assertRegex(messages, rf"\Aerror: `prog\.pl` is .*{kind}.*\n\Z")


class StrayText(PastedTest):
    def test_line_numbers_beside_the_code(self):
        lines = ["/* Pets", "*/", "", *PETS.splitlines()]
        for form in ["{} {}", "{:6}\t{}", "{}. {}", "{}: {}", "{:02} | {}", "{}{}", "{}\u00a0{}"]:
            with self.subTest(form):
                numbered = [form.format(*pair) for pair in enumerate(lines, 8)]
                self.check_causes("\n".join(numbered), (1, "line numbers"))

    def test_line_numbers_in_a_column_of_their_own(self):
        self.check_causes("% Pets\n1\n2\n3\n\n" + PETS, (2, "line numbers"))

    def test_a_whole_web_page_gets_a_message_for_each_cause(self):
        page = "Pets\n\nSee how it's done.\n\n1\n2\n3\n\n" + PETS + "\nThen\n\ntry it out.\n"
        self.check_causes(page,
                          (5, "line numbers"), (1, "ordinary text"))

    def test_a_real_mistake_is_still_shown_in_its_place(self):
        program = "1 pet(cat).\n2 pet(yak).\n3 bad(a b).\n4 " + SHOW
        self.check_causes(program, (1, "line numbers"), (3, ""))

    def test_colour_codes(self):
        self.check_causes(PETS.replace("pet", "\x1b[1;32mpet\x1b[0m"), (1, "colour"))

    def test_markdown(self):
        self.check_causes("```prolog\n" + PETS + "```\n", (1, "Markdown"))
        self.check_causes(PETS + "```", (4, "Markdown"))
        chat = f"Here's the code:\n```\n{PETS}```\n## Run it\n```sh\nswipl a.pl\n```\nEnjoy!\n"
        self.check_causes(chat, (2, "Markdown"))

    def test_transcripts(self):
        for session in [
            "?- pet(X).\nX = cat ;\nX = yak.\n\n?- pet(dog).\nfalse.\n",
            "?- findall(P, pet(P), L).\nL = [cat,\n     yak].\n",
            "?- main.\ncat\nyak\ntrue.\n",
            "| ?- pet(X).\n\nX = cat ? ;\n\nX = yak\n\nyes\n",
            "1 ?- pet(X),\n  pet(Y).\nX = Y, Y = cat .\n",
        ]:
            with self.subTest(session):
                self.check_causes(PETS + session, (4, "prompt"))

    def test_prompts_before_clauses(self):
        self.check_causes("?- pet(cat).\n?- pet(yak).\n" + SHOW, (1, "prompt"))
        self.check_causes("pet(cat).\n?- pet(X) :-\n  X = yak.\n" + SHOW, (2, "prompt"))

    def test_programs_that_only_look_pasted_are_left_alone(self):
        for program in [
            PETS + "/*\n?- pet(X).\nX = cat.\n1\n2\n```\n*/\n",
            PETS + "quote(0'\").\nhelp(\"\n?- pet(X).\ntrue.\n1\n2\n\").\n",
            PETS + "?- pet(cat).\nok :-\ntrue.\n",
            PETS + "?- X = 1,\nY = X, Y > 0.\nno.\n",
            PETS + ":- op(700, xfx, likes).\n1 likes(a).\n2 likes(b).\n",
            PETS + "sum(X) :-\n1 is X,\n2 is X + 1.\nrows([\n1, 2,\n2, 3]).\n",
            "?- dynamic(seen/1).\n?- assertz(seen(1)).\n?- seen(1).\n" + PETS,
        ]:
            with self.subTest(program):
                self.assertEqual(self.run_main(program), ("cat\nyak\n", ""))
