"""Ways of writing that public programs use, and that work as they do in SWI-Prolog."""

from support import CommandLineTest


class Modules(CommandLineTest):
    def test_a_module_with_no_name_takes_that_of_its_file(self):
        self.save("lib/tides.pl", ":- module(_, [where/1]).\nwhere(M) :- context_module(M).\n")
        program = ":- use_module(lib/tides).\nmain :- where(M), write(M).\n"
        self.assertEqual(self.run_main(program), ("tides", ""))

    def test_a_bare_name_in_an_import_list_has_no_arguments(self):
        self.save("bell.pl", ":- module(bell, [ring/0, ring/1]).\nring :- write(ding).\nring(_).\n")
        program = """:- use_module(bell, [ring]).
            main :- ring, ( current_predicate(ring/1) -> write(too_many) ; true )."""
        self.assertEqual(self.run_main(program), ("ding", ""))
