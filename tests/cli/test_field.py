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


class Recovery(CommandLineTest):
    def test_a_rule_with_fields_is_loaded_whole(self):
        output, messages = self.run_main("""\
restock(Shelf, Item, Next) :-
    Shelf.Item = 0,
    Next = Shelf.put(Item, Shelf.Item),
    order(Item).
main :- forall(( member(P, [order/1, put/2, restock/3]), current_predicate(P) ), print(P)).
""")
        self.assertEqual((output, messages), ("restock/3", ""))


class Hooks(CommandLineTest):
    def test_a_hook_that_a_file_defines_can_be_asserted_and_retracted(self):
        program = """file_search_path(maps, north).
            :- assertz(file_search_path(maps, south)).
            portray(secret) :- write(hidden).
            main :- findall(Folder, file_search_path(maps, Folder), Folders), print(Folders),
                retractall(portray(_)), print(secret)."""
        self.assertEqual(self.run_main(program), ("[north,south]secret", ""))

    def test_loading_a_file_again_replaces_only_its_own_clauses_of_a_hook(self):
        self.save("south.pl", "file_search_path(maps, south).\n")
        program = """file_search_path(maps, north).
            main :- consult(south), consult(south),
                findall(Folder, file_search_path(maps, Folder), Folders), print(Folders)."""
        self.assertEqual(self.run_main(program), ("[north,south]", ""))
