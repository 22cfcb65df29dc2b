"""A file that needs what Hornlet leaves out gets one message, and the rest of it loads."""

from support import CommandLineTest

PROGRAMS = {
    "networking": """\
:- use_module([library(http/thread_httpd), library(dcg/basics)]).
:- use_module(library(http/html_write)).
:- use_module(library('http/http_dispatch')).
:- http_handler(root(.), home, []).
:- html_meta page(html, ?, ?).
:- initialization(http_server(home, [])).
:- phrase(blanks, ` `).
""",
    "RDF": """\
:- use_module(library(semweb/rdf11)).
:- rdf_register_prefix(a, b).
:- rdf_meta label(r).
label("a"@en).
""",
    "graphics": """\
:- use_module(library(pce)).
:- pce_begin_class(box, frame).
variable(size, int, both, "Size").
open(Box) :-> "Opens it"::send(Box?area, show, @on).
size(Box, Size) :<- get(Box, size, Size).
close(Box) :-> free(Box).
:- pce_end_class.
:- new(_, box).
""",
    "threads": ":- message_queue_create(_).\n:- thread_create(true, _, []).\n",
    "regular expressions": ":- use_module(library(pcre)).\n:- re_match(a, a).\n",
}


class Omissions(CommandLineTest):
    def test_each_family_is_reported_once(self):
        for feature, text in PROGRAMS.items():
            with self.subTest(feature):
                output, messages = self.run_main(text + "main :- write(loaded).\n", status=1)
                self.assertEqual(output, "loaded")
                self.assertEqual(messages.count("error:") + messages.count("warning:"), 1)
                self.assertIn(f"Hornlet has no {feature}", messages)

    def test_a_program_can_still_catch_the_error(self):
        output, _ = self.run_main("""\
:- use_module(library(socket)).
:- catch(use_module(library(socket)), error(existence_error(_, _), _), write(caught)).
main.
""", status=1)
        self.assertEqual(output, "caught")

    def test_other_faults_are_still_reported(self):
        _, messages = self.run_main(":- use_module(library(pce)).\n:- other.\nmain.\n", status=1)
        self.assertIn("other/0", messages)


class Hints(CommandLineTest):
    def test_auxiliary_clauses_do_not_split_a_predicate(self):
        output, messages = self.run_main("""\
:- require([append/3]), set_module(class(library)), predicate_options(p/1, 1, []).
goal_expansion(hello, helper) :- compile_aux_clauses([(helper :- write(hi))]).
main :- fail.
main :- hello, prolog_load_context(module, Module), write(Module).
""")
        self.assertEqual((output, messages), ("hiuser", ""))


class Sandbox(CommandLineTest):
    def test_files_cannot_be_changed_or_listed_outside(self):
        self.save("inside/prog.pl", "")
        self.save("outside/note.txt", "")
        (self.folder / "inside/empty").mkdir()
        self.folder /= "inside"
        for goal in ["rename_file('prog.pl', new)", "copy_file('prog.pl', new)",
                     "delete_directory(empty)", "make_directory_path('a/b')",
                     "expand_file_name('../outside/*', _)", "working_directory(_, '../outside')"]:
            with self.subTest(goal):
                _, messages = self.hornlet("--sandbox", "-g", goal, "-t", "halt", "prog.pl",
                                           status=2)
                self.assertIn("sandbox", messages)
