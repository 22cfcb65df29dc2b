"""Faulty input, idle quantifiers, and the options of loading and opening."""
import fcntl
import unittest

from support import CommandLineTest


class Case(CommandLineTest):
    def goal(self, goal, **options):
        return self.hornlet("-g", goal, "-t", "halt", **options)

    def prints(self, goal, wanted):
        self.assertEqual(self.goal(goal), (wanted, ""))


class FaultyInput(Case):
    def test_standard_input_is_shown(self):
        self.save("prog.pl", "main :- read(_), read(X), print(X).\n")
        _, messages = self.hornlet("-g", "main", "prog.pl", stdin="a.\ngo north.\n", status=2)
        self.assertIn("(standard input):2: error", messages)
        self.assertIn("  2 | go north.\n    |    ^\n", messages)
        self.assertIn("read by the goal at prog.pl:1:18", messages)

    def test_a_file_is_shown(self):
        self.save("data.txt", "one.\ntwo three.\n")
        _, messages = self.goal("read_file_to_terms('data.txt', _, [])", status=2)
        self.assertIn("data.txt:2: error", messages)
        self.assertIn("  2 | two three.\n    |     ^\n", messages)

    def test_dec10_reports_and_reads_on(self):
        output, messages = self.goal('open_string("a b. c d. e.", S), '
                                     "read_term(S, T, [syntax_errors(dec10)]), print(T), halt(0)")
        self.assertEqual((output, messages.count("error:")), ("e", 2))

    def test_singletons_can_be_warned_of(self):
        _, messages = self.goal('term_string(_, "f(Once)", [singletons(warning)])')
        self.assertIn("`Once` appears only once", messages)


class Quantifiers(Case):
    def test_an_idle_one_is_placed_and_still_runs(self):
        output, messages = self.run_main(
            "main :- setof(P, (true, C^member(P-C, [a-1])), L), print(L).\n")
        self.assertEqual(output, "[a]")
        self.assertIn("prog.pl:1:25: warning: the `^` after `C` has no effect", messages)
        self.assertIn("whole goal of setof/3", messages)

    def test_each_kind_of_place(self):
        _, messages = self.run_main("main.\na(L) :- findall(X, Y^b(X, Y), L).\n"
                                    "c :- X^d(X).\ne --> {X^d(X)}.\n")
        self.assertEqual(messages.count("has no effect"), 3)

    def test_other_uses_are_left_alone(self):
        self.assertEqual(self.run_main(
            "main :- setof(X, Y^Z^member(X-Y-Z, [1-2-3]), [N]), M is N^2, print(M).\n"
            "word(X^walks(X)) --> [walks].\nrun(L) :- maplist(\\X^atom(X), L).\n"), ("1", ""))


class Loading(Case):
    def test_a_style_goes_down_and_not_up(self):
        self.save("inner.pl", "p(Inherited).\n:- style_check(+singleton).\nq(Warned).\n")
        _, messages = self.run_main(":- style_check(-singleton).\n:- [inner].\nr(Own).\nmain.\n")
        self.assertEqual(messages.count("warning"), 1)
        self.assertIn("`Warned`", messages)

    def test_a_style_can_outlive_its_file(self):
        self.save("a.pl", ":- style_check(-singleton).\n")
        self.save("b.pl", "p(X).\n")
        self.prints("load_files(a, [scope_settings(false)]), consult(b)", "")

    def test_a_module_can_be_renamed_or_replaced(self):
        self.save("a.pl", ":- module(m, []).\np(a).\n")
        self.save("b.pl", ":- module(m, []).\np(b).\n")
        self.prints("load_files(a, [module(n)]), n:p(X), print(X)", "a")
        self.prints("[a], load_files(b, [redefine_module(true)]), m:p(X), print(X)", "b")

    def test_refusals(self):
        self.save("a.pl", "p.\n")
        for option in "must_be_module(true)", "sandboxed(true)", "if(maybe)":
            self.prints(f"catch(load_files(a, [{option}]), error(_, _), write(no))", "no")

    def test_current_predicate_sees_built_ins_and_imports(self):
        self.prints("current_predicate(succ/A), \\+ current_predicate(last/2), "
                    "use_module(library(lists)), current_predicate(last/2), assertz(own(1, 2)), "
                    "findall(N, current_predicate(N/2), L), print(A-L)", "2-[own]")

    def test_a_listing_can_quote_the_source(self):
        self.save("a.pl", "p( X ):-X=1.\n")
        self.prints("[a], listing(p, [source(true)])", "p( X ):-X=1.\n\n")


class Files(Case):
    def test_a_locked_file_is_left_whole(self):
        self.save("log", "kept")
        with open(self.folder / "log", "a") as held:
            fcntl.lockf(held, fcntl.LOCK_EX)
            self.prints("catch(open(log, write, _, [lock(write), wait(false)]), error(E, _), "
                        "print(E))", "permission_error(lock,source_sink,log)")
        self.assertEqual((self.folder / "log").read_text(), "kept")

    def test_a_new_file_gets_its_rights(self):
        self.prints("open(new, write, S, [create([read, execute])]), close(S)", "")
        self.assertEqual((self.folder / "new").stat().st_mode & 0o700, 0o500)

    def test_names_are_searched(self):
        self.save("a.x", "one")
        self.save("a.y", "two")
        self.prints("forall(absolute_file_name(a, F, [extensions([x, z, y]), access(read), "
                    "solutions(all)]), (file_base_name(F, B), write(B)))", "a.xa.y")
        self.prints("read_file_to_string(a, S, [extensions([y])]), write(S)", "two")


if __name__ == "__main__":
    unittest.main()
