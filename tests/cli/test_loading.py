"""Finding, loading and reloading files."""

from support import CommandLineTest


class Finding(CommandLineTest):
    def test_each_extension_may_be_left_out(self):
        for name in ["a.pl", "b.pro", "c.prolog", "d.plt", "e"]:
            self.save(name, f":- write({name[0]}).\n")
        self.assertEqual(self.quietly("-b", "-g", '[a, b], consult("c"), consult([d, e])'), "abcde")

    def test_a_name_is_relative_to_the_loading_file(self):
        self.save("b.pl", ":- write(wrong).\n")
        self.save("inner/a.pl", ":- [b].\n")
        self.save("inner/b.pl", ":- write(right).\n")
        self.assertEqual(self.quietly("-b", "-g", "consult(inner/a)"), "right")

    def test_ensure_loaded_loads_once(self):
        self.save("a.pl", ":- write(a).\n")
        self.assertEqual(self.quietly("-b", "-g", "ensure_loaded(a), ensure_loaded('./a.pl')"), "a")

    def test_files_may_consult_each_other(self):
        self.save("a.pl", ":- [b], write(a).\n")
        self.save("b.pl", ":- [a], write(b).\n")
        self.assertEqual(self.quietly("-b", "a.pl"), "ba")

    def test_a_missing_file_is_an_existence_error(self):
        self.assertEqual(self.quietly("-e", "catch([nowhere], error(E, _), true)"),
                         "E = existence_error(source_sink, nowhere)\n")

    def test_a_folder_is_named_as_one(self):
        self.save("inner/a.pl", "")
        self.assertIn("it is a folder", self.hornlet("inner", status=1)[1])


class Definitions(CommandLineTest):
    def test_consulting_again_replaces_included_clauses_too(self):
        self.save("a.pl", "p(1).\n:- include(part).\np(3).\n")
        self.save("part.pl", "p(2).\n")
        self.assertEqual(self.quietly("a.pl", "-e", "[a], p(X)"), "X = 1\nX = 2\nX = 3\n")

    def facts_after(self, goal, text=":- dynamic p/1.\np(1).\np(2).\n"):
        self.save("db.pl", text)
        return self.quietly("-g", f"{goal}, findall(X, p(X), Xs), print(Xs)", "-t", "halt")

    def test_consulting_again_keeps_asserted_clauses_in_their_place(self):
        self.assertEqual(self.facts_after("[db], assertz(p(0)), [db]"), "[1,2,0]")
        self.assertEqual(self.facts_after("[db], asserta(p(0)), [db]"), "[0,1,2]")
        self.assertEqual(self.facts_after("[db], retractall(p(_)), assertz(p(0)), [db]"), "[1,2,0]")
        self.assertEqual(self.facts_after("assertz(p(0)), [db]"), "[0,1,2]")

    def test_saved_facts_are_not_doubled_by_loading_them(self):
        save = "tell('db.pl'), listing(p/1), told"
        self.assertEqual(self.facts_after(f"[db], assertz(p(3)), {save}, [db]"), "[1,2,3]")
        self.assertEqual(self.facts_after("assertz(p(1)), [db]", "p(1).\n"), "[1]")

    def test_a_predicate_stays_dynamic_when_its_file_no_longer_says_so(self):
        save = "tell('db.pl'), write('p(4).'), told"
        self.assertEqual(self.facts_after(f"[db], {save}, [db], assertz(p(5))"), "[4,5]")

    def test_a_directive_still_sees_asserted_clauses(self):
        text = ":- dynamic p/1.\n:- retractall(p(0)).\np(1).\n"
        self.assertEqual(self.facts_after("[db], assertz(p(0)), assertz(p(5)), [db]", text), "[1,5]")

    def test_comments_nest_unless_the_file_shows_that_they_do_not(self):
        self.assertEqual(self.facts_after("[db]", "/* p(0). /* no */ p(5). */\np(1).\n"), "[1]")
        flat = "/* in/*.pl */ p(1).\n/* é */ p(2).\n"
        self.assertEqual(self.facts_after("[db]", flat), "[1,2]")
        self.save("a.pl", "/* /* */ :- write(a). % */\n")
        self.assertEqual(self.quietly("--iso", "-b", "a.pl"), "a")

    def test_a_file_cannot_include_itself(self):
        self.assertIn("includes itself", self.run_main(":- include(prog).\nmain.\n", status=1)[1])

    def test_another_file_replaces_a_predicate_with_a_warning(self):
        self.save("a.pl", "p(a).\n")
        self.save("b.pl", "p(b).\np(c).\n")
        output, messages = self.hornlet("a.pl", "b.pl", "-e", "p(X)")
        self.assertEqual(output, "X = b\nX = c\n")
        self.assertIn("b.pl:1:1: warning: this replaces the definition of p/1 from a.pl\n", messages)

    def test_multifile_clauses_add_up(self):
        self.save("a.pl", ":- multifile p/1.\np(a).\n")
        self.save("b.pl", "p(b).\n")
        self.assertEqual(self.quietly("a.pl", "b.pl", "-e", "[b], p(X)"), "X = a\nX = b\n")

    def test_scattered_clauses_are_kept_with_one_warning(self):
        output, messages = self.run_main("p(1).\nq.\np(2).\nr.\np(3).\nmain :- forall(p(X), write(X)).\n")
        self.assertEqual(output, "123")
        self.assertEqual(messages.count("warning"), 1)
        self.assertIn("prog.pl:3:1: warning: the clauses of p/1 are not together\n", messages)

    def test_warnings_can_be_turned_off(self):
        program = ":- discontiguous p/1.\n:- style_check(-singleton).\np(X).\nmain.\np(2).\n"
        self.assertEqual(self.run_main(program), ("", ""))

    def test_a_bad_clause_costs_only_itself(self):
        for bad in ["p(a b).", "3.", "_.", "_ :- true.", "q :- 3.", "q, r.", "atom_length(a, 1).",
                    "q --> 3.", ":- _.", ":- nonsense.", ":- throw(oops).", ":- include(nowhere)."]:
            with self.subTest(bad):
                output, messages = self.run_main(
                    f"main :- forall(p(X), write(X)).\np(1).\n{bad}\n:- discontiguous p/1.\np(2).\n",
                    status=1)
                self.assertEqual(output, "12")
                self.assertRegex(messages, r"^prog\.pl:3:\d+: error: ")
                self.assertEqual(messages.count("error: "), 1)


class Directives(CommandLineTest):
    def test_initialization_waits_for_the_end_of_its_own_file(self):
        self.save("inner.pl", ":- initialization(write(2)).\n:- write(1).\n")
        program = ":- initialization(last).\n:- [inner], write(3).\nlast :- write(4).\nmain.\n"
        self.assertEqual(self.run_main(program), ("1234", ""))

    def test_notes_for_readers_are_accepted_and_leave_their_names_free(self):
        self.save("a.pl", ":- license(mit).\n:- mode(p(+, -)).\nmode(fast).\n")
        self.assertEqual(self.quietly("-e", "mode(X)", "a.pl"), "X = fast\n")

    def test_a_failed_directive_is_a_warning(self):
        self.assertIn("prog.pl:2:1: warning: the directive `1=2` failed\n",
                      self.run_main("main.\n:- 1 = 2.\n")[1])

    def test_a_script_line_keeps_the_line_numbers(self):
        self.assertIn("prog.pl:2:3: warning", self.run_main("#!/bin/hornlet\np(X).\nmain.\n")[1])

    def test_abort_stops_the_load(self):
        self.save("a.pl", ":- abort.\n:- write(no).\n")
        self.assertEqual(self.hornlet(stdin="[a].\nwrite(yes).\n")[0].strip(), "yes\ntrue.")

    def test_term_expansion_may_give_several_terms(self):
        program = ("term_expansion(twice(X), [p(X), p(X), (q --> [X])]).\ntwice(a).\n"
                   "main :- forall(p(X), write(X)), phrase(q, L), write(L).\n")
        self.assertEqual(self.run_main(program), ("aa[a]", ""))
