"""The messages of checking as data: --check --json, and check_program_text/2."""

import json

from support import CommandLineTest

MIXED = "a(1)\nb(Lone).\nc :- 'x\"<\\\\é\\e'(1 2).\nd(X) :-\n    a(X,\n      X).\n"

REPAIRS = [
    ("a(1)\na(2).", "a(1).\na(2)."),
    ("a(1),\na(2).", "a(1).\na(2)."),
    ("a(1 2).", "a(1, 2)."),
    ("a('é'). b(X) :- a (X).", "a('é'). b(X) :- a(X)."),
    ("a(1).\n  b(X) :-\n    X <= 2.", "a(1).\n  b(X) :-\n    X =< 2."),
    ("a([1, 2).", "a([1, 2])."),
    ("a(1)).", "a(1)."),
    ("Likes(a).", "likes(a)."),
    ("a(X) :- X mod 2 = 0.", "a(X) :- X mod 2 =:= 0."),
    ("s([], 0).\ns([_|T], N) :- s(T, M), N=M+1.", "s([], 0).\ns([_|T], N) :- s(T, M), N is M+1."),
    ("use_module(library(lists)).", ":- use_module(library(lists))."),
]


def mended(text, fix):
    def offset(line, column):
        return sum(len(each) + 1 for each in text.split("\n")[:line - 1]) + column - 1
    start, end = offset(fix["line"], fix["column"]), offset(fix["end_line"], fix["end_column"])
    return text[:start] + fix["replacement"] + text[end:]


class MessagesAsData(CommandLineTest):
    def messages(self, program, status=1):
        self.save("prog.pl", program)
        output, errors = self.hornlet("--check", "--json", "prog.pl", status=status)
        self.assertEqual(errors, "")
        return [json.loads(line) for line in output.splitlines()]

    def test_a_clean_program_prints_nothing(self):
        self.assertEqual(self.messages("a.\n", status=0), [])

    def test_the_words_and_places_are_those_of_the_terminal(self):
        for program in (MIXED, MIXED.replace("(1)", "(1).").replace("1 2", "1")):
            expected = []
            for message in self.messages(program):
                expected.append("{file}:{line}:{column}: {severity}: {text}".format(**message))
                expected += ["note: " + note for note in message["notes"]]
                expected += ["help: " + text for text in message["helps"]]
            shown = self.hornlet("--check", "prog.pl", status=1)[1].splitlines()
            self.assertEqual([line for line in shown if not line.startswith(" ")], expected)

    def test_a_span_may_cross_lines(self):
        [message] = self.messages("d(X) :-\n    a(X,\n      X).\n")
        span = [message[key] for key in ("line", "column", "end_line", "end_column")]
        self.assertEqual(span, [2, 5, 3, 9])

    def test_a_fix_mends_the_text(self):
        for broken, right in REPAIRS:
            with self.subTest(broken):
                self.assertEqual(mended(broken, self.messages(broken + "\n")[0]["fix"]), right)

    def test_a_repair_that_is_only_a_stand_in_is_no_fix(self):
        self.assertIsNone(self.messages("a(X) :- X is 1 + .\n")[0]["fix"])

    def test_a_message_with_no_place_has_nulls(self):
        message = json.loads(self.hornlet("--check", "--json", "absent.pl", status=1)[0])
        self.assertEqual((message["file"], message["line"]), (None, None))

    def test_what_a_hook_writes_stays_out_of_the_json(self):
        self.save("prog.pl", "term_expansion(a, b) :- write(noise).\na.\n")
        self.assertEqual(self.hornlet("--check", "--json", "prog.pl"), ("", "noise"))

    def test_a_text_gets_the_messages_of_a_file_whatever_was_checked_before(self):
        self.save("other.pl", ":- dynamic a/2.\n:- op(700, xfx, likes).\n"
                              ":- set_prolog_flag(unknown, fail).\nb(1 2).\n")
        for program in (MIXED, "d(X) :- a(X, X).\n", "x likes y.\n", "```prolog\na(1).\n```\n"):
            expected = [{**message, "file": "<text>"} for message in self.messages(program)]
            output = self.quietly("-t", "halt", "-g", """
                forall(member(File, ['other.pl', 'prog.pl', 'other.pl']),
                       ( read_file_to_string(File, Text, []), check_program_text(Text, _) )),
                read_file_to_string('prog.pl', Last, []), check_program_text(Last, Messages),
                forall(member(M, Messages), ( check_message_json(M, Line), writeln(Line) ))""")
            self.assertEqual([json.loads(line) for line in output.splitlines()], expected)

    def test_checking_a_text_runs_nothing_and_leaves_the_program_alone(self):
        self.save("prog.pl", "a(1).\n")
        goal = ('check_program_text("a(2). b. :- write(ran).", []), forall(a(X), write(X)),'
                "\\+ current_predicate(b/0)")
        self.assertEqual(self.quietly("-g", goal, "-t", "halt", "prog.pl"), "1")
