"""Loops keep to constant memory, and running out of memory or disk is an ordinary error.

Memory is judged by statistics/2 or by a small stack limit, never by time.
"""

import os
import pathlib
import subprocess
import unittest

from support import HORNLET, PATIENCE, CommandLineTest

SANITIZED = b"__asan_init" in pathlib.Path(HORNLET).read_bytes()

PROGRAM = r"""
:- dynamic fact/2.

loop(0, _) :- !.
loop(Count, Step) :- call(Step, Count), Next is Count - 1, loop(Next, Step).

litter(Count) :- length(List, 20), List = [Count|_].
bind_under_choice(Count) :- functor(Box, box, 1), ( Box = box(Count) ; true ), !.
assign(Count) :- b_setval(key, box(Count)).
guard(Count) :- catch(setup_call_cleanup(true, litter(Count), true), _, true).
new_atom(Count) :- atom_concat(a_name_that_is_used_once_, Count, _).
replace_fact(Count) :- assertz(fact(Count, [a, b, c])), retract(fact(Count, _)).

growth(Key, Goal) :-
    statistics(Key, Before), call(Goal), statistics(Key, After),
    Growth is After - Before, writeln(Growth).

recurse :- recurse, litter(0).
grow(List) :- grow([item|List]).
choose :- ( choose ; true ).
gather :- findall(item, repeat, _).

refused(Goal) :- catch(( Goal, fail ), error(resource_error(_), _), writeln(refused)).

nest(0, Term, Term) :- !.
nest(Depth, Inner, Term) :- Next is Depth - 1, nest(Next, node(Inner, x), Term).

share(0, Term, Term) :- !.
share(Depth, Inner, Term) :- Next is Depth - 1, share(Next, node(Inner, Inner), Term).
"""
RUNAWAYS = ["recurse", "grow([])", "choose", "gather"]


class MemoryTest(CommandLineTest):
    def arguments(self, goal):
        self.save("prog.pl", PROGRAM)
        return ["-g", goal, "-t", "halt", "prog.pl"]

    def solve(self, goal, *options):
        return self.quietly(*options, *self.arguments(goal))


class ConstantMemory(MemoryTest):
    def assert_fits_in_a_megabyte(self, step):
        output = self.solve(f"loop(300000, {step}), writeln(done)", "--stack-limit=1m")
        self.assertEqual(output, "done\n")

    def test_the_heap_is_collected(self):
        self.assert_fits_in_a_megabyte("litter")

    def test_the_trail_is_compacted(self):
        self.assert_fits_in_a_megabyte("bind_under_choice")

    def test_overwritten_global_values_are_collected(self):
        self.assert_fits_in_a_megabyte("assign")

    def test_finished_catches_and_cleanups_leave_nothing(self):
        self.assert_fits_in_a_megabyte("guard")

    def test_atoms_are_collected(self):
        self.assertLess(int(self.solve("growth(atoms, loop(600000, new_atom))")), 150_000)

    def test_retracted_clauses_are_collected(self):
        growth = int(self.solve("growth(program_space, loop(400000, replace_fact))"))
        self.assertLess(growth, 10 << 20)


class Overflow(MemoryTest):
    def test_overflow_can_be_caught_again_and_again(self):
        for runaway in RUNAWAYS:
            with self.subTest(runaway):
                goal = f"forall(between(1, 5, _), refused({runaway})), numlist(1, 20000, _)"
                self.assertEqual(self.solve(goal, "--stack-limit=4m"), "refused\n" * 5)

    def test_the_flag_moves_the_limit_both_ways(self):
        goal = ("set_prolog_flag(stack_limit, 2000000), refused(length(_, 1000000)),"
                "set_prolog_flag(stack_limit, 100000000), length(_, 1000000)")
        self.assertEqual(self.solve(goal), "refused\n")

    def test_overflow_runs_cleanup_handlers(self):
        goal = "refused(setup_call_cleanup(true, recurse, writeln(cleaned)))"
        self.assertEqual(self.solve(goal, "--stack-limit=4m"), "cleaned\nrefused\n")

    def test_absurd_requests_are_refused(self):
        for request in ["length(_, 1000000000000)", "functor(_, f, 1000000000000)",
                        "_ is 2 ** (10 ** 12)", "_ is 1 << (10 ** 12)", "_ is 7 ^ (10 ^ 30)"]:
            with self.subTest(request):
                self.assertEqual(self.solve(f"refused({request})"), "refused\n")

    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_overflow_is_caught_in_a_small_address_space(self):
        runaways = [*RUNAWAYS, "(between(1, inf, N), assertz(filler(N)), fail)"]
        goal = ", ".join(f"refused({runaway})" for runaway in runaways) + ", numlist(1, 200000, _)"
        command = ["sh", "-c", 'ulimit -v 262144 && exec "$@"', "sh", HORNLET]
        result = subprocess.run(command + self.arguments(goal), cwd=self.folder, text=True,
                                stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (0, "refused\n" * len(runaways), ""))

    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_the_stack_limit_is_not_blamed_when_the_system_refuses(self):
        command = ["sh", "-c", 'ulimit -v 100000 && exec "$@"', "sh", HORNLET,
                   "-g", "between(1, inf, N), assertz(filler(N)), fail"]
        result = subprocess.run(command, text=True, stdin=subprocess.DEVNULL, capture_output=True,
                                timeout=PATIENCE)
        self.assertIn("ran out of memory\nnote: the operating system allows no more", result.stderr)
        self.assertNotIn("raise the limit", result.stderr)


class AwkwardTerms(MemoryTest):
    def assert_each_holds(self, setup, goals):
        """Each goal prints its number, so that the output shows which one failed."""
        steps = [rf"\+ \+ ({goal}), writeln({number})" for number, goal in enumerate(goals)]
        output = self.solve(", ".join([setup, *steps]))
        self.assertEqual(output.split(), [str(number) for number in range(len(goals))])

    def test_a_term_may_be_a_million_deep(self):
        self.assert_each_holds("nest(1000000, Leaf, Term), copy_term(Term, Copy)", [
            "garbage_collect, Term =@= Copy, Term \\== Copy, Term = Copy, Term == Copy",
            "term_variables(Term, [Only]), Only == Leaf, \\+ ground(Term), acyclic_term(Term)",
            "findall(Term, true, [Found]), Found =@= Term",
            "catch(throw(Term), Ball, true), Ball =@= Term",
            "assertz(fact(deep, Term)), fact(deep, Stored), Stored =@= Term",
            "Leaf = end, term_to_atom(Term, Text), term_to_atom(Read, Text), Read == Term",
        ])

    def test_a_cyclic_term_never_hangs(self):
        self.assert_each_holds("Term = f(Term, Leaf), Twice = f(f(Twice, Leaf), Leaf)", [
            "garbage_collect, Term = Twice, Term == Twice, compare(=, Term, Twice)",
            "cyclic_term(Term), term_variables(Term, [Only]), Only == Leaf",
            "copy_term(Term, Copy), Copy =@= Term",
            "findall(Term, true, [Found]), Found =@= Term",
            "catch(throw(Term), Ball, true), Ball =@= Term",
            "with_output_to(string(Text), print(Term)), string_length(Text, Size), Size < 100",
            "List = [a|List], catch((length(List, _), fail), error(type_error(list, _), _), true)",
        ])

    def test_a_shared_term_never_blows_up(self):
        self.assert_each_holds("share(100, Leaf, Term), share(100, Leaf, Twin)", [
            "Term = Twin, Term == Twin, term_variables(Term, [_])",
            "copy_term(Term, Copy), Copy =@= Term",
            "findall(Term, true, [Found]), Found =@= Term",
            "assertz(fact(shared, Term)), fact(shared, Stored), Stored =@= Term",
        ])


class FailedWrites(MemoryTest):
    needs_full_disk = unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")

    def write_to(self, output, goal):
        return subprocess.run([HORNLET, *self.arguments(goal)], cwd=self.folder, text=True,
                              stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE,
                              timeout=PATIENCE)

    @needs_full_disk
    def test_a_full_disk_is_a_catchable_error(self):
        for action in ["flush_output(File)", "close(File)", "loop(100000, write(File))"]:
            with self.subTest(action):
                goal = (f"open('/dev/full', write, File), write(File, text), catch({action},"
                        "error(io_error(write, _), _), writeln(caught)),"
                        "catch(close(File, [force(true)]), _, true)")
                self.assertEqual(self.solve(goal), "caught\n")

    @needs_full_disk
    def test_standard_output_lost_at_exit_is_reported(self):
        with open("/dev/full", "wb") as full:
            result = self.write_to(full, "write(text)")
        self.assertGreater(result.returncode, 0)
        self.assertNotEqual(result.stderr, "")

    @needs_full_disk
    def test_an_unclosed_file_lost_at_exit_is_reported(self):
        result = self.write_to(subprocess.PIPE, "open('/dev/full', write, File), write(File, text)")
        self.assertGreater(result.returncode, 0)
        self.assertNotEqual(result.stderr, "")

    def test_a_closed_pipe_ends_an_endless_writer_without_a_signal(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertGreater(self.write_to(writer, "repeat, writeln(text), fail").returncode, 0)
