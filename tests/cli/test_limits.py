"""The limits of a run, and --sandbox."""

import os
import subprocess

from support import HORNLET, PATIENCE, CommandLineTest

SPIN = "spin :- spin.\n"


class Limits(CommandLineTest):
    def stopped(self, option, body):
        """Checks that this limit ends the run, and returns standard output and standard error."""
        self.save("prog.pl", f"{SPIN}main :- {body}.\n")
        output, messages = self.hornlet(option, "-g", "main", "-t", "halt", "prog.pl", status=3)
        self.assertIn(f"error: the {option.split('-')[2]} limit was exceeded\n", messages)
        return output, messages

    def test_time_cannot_be_caught_or_lifted(self):
        for body in ["repeat, catch(spin, _, true), fail", "sleep(1000)",
                     "repeat, catch(call_with_time_limit(0.01, spin), _, true), fail",
                     "setup_call_cleanup(true, true, spin)"]:
            with self.subTest(body):
                self.stopped("--time-limit=0.1", body)

    def test_time_passes_in_a_wait_or_a_blocked_write(self):
        for goal in ["read(_)", "repeat, write(flood), fail"]:
            pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
            with self.subTest(goal), subprocess.Popen(
                    [HORNLET, "--time-limit=0.1", "-g", goal], **pipes) as process:
                self.assertEqual(process.wait(PATIENCE), 3)
                self.assertIn(b"time limit", process.stderr.read())

    def test_time_passes_inside_a_built_in(self):
        output, messages = self.stopped("--time-limit=0.1", "X is 7 ** (10 ** 8), write(X)")
        self.assertEqual(output, "")
        self.assertNotIn("busy in one built-in", messages)  # The watchdog would say that.

    def test_the_place_is_told_and_no_hook_runs(self):
        output, messages = self.stopped(
            "--inference-limit=100000",
            "at_halt(write(hook)), write(kept), call_cleanup(spin, write(cleanup)), nl")
        self.assertEqual(output, "kept")
        self.assertRegex(messages, r"was in spin/0\nnote: called from main/0 at .*prog.pl:2\n")

    def test_inferences_stop_at_the_same_place_each_time(self):
        body = "between(1, inf, N), write(N), nl, fail"
        first = self.stopped("--inference-limit=20000", body)
        self.assertTrue(first[0].startswith("1\n2\n"))
        self.assertEqual(self.stopped("--inference-limit=20000", body), first)

    def test_output_is_cut_at_the_limit(self):
        self.assertEqual(self.stopped("--output-limit=4", "write(abcde), halt")[0], "abcd")
        self.assertEqual(self.quietly("--output-limit=4", "-g", "write(abcd)", "-b"), "abcd")

    def test_output_counts_files_and_messages(self):
        self.stopped("--output-limit=1k", "write(user_error, abcd), tell(out), repeat, nl, fail")
        self.assertEqual((self.folder / "out").stat().st_size, 1020)

    def test_memory_of_every_kind_counts(self):
        for goal in ["assertz(fact(N))", "length(L, 10000000), write(L)",
                     "findall(X, between(1, inf, X), _)",
                     "format(atom(A), '~d~*c', [N, 10000, 0'x]), assertz(fact(A))"]:
            with self.subTest(goal):
                self.stopped("--memory-limit=8m", "set_prolog_flag(stack_limit, 2000000000), "
                             f"between(1, inf, N), catch(({goal}), _, true), fail")

    def test_garbage_does_not_count(self):
        goal = "forall(between(1, 100000, N), (atom_concat(a, N, A), assertz(f(A)), retract(f(A))))"
        self.assertEqual(self.quietly("--memory-limit=4m", "-e", goal, "--count"), "1\n")

    def test_bad_values(self):
        for option in ["--time-limit=0", "--time-limit=soon", "--output-limit=x",
                       "--memory-limit=1k", "--inference-limit=1.5"]:
            self.assertIn("needs", self.hornlet(option, status=2)[1])


class Sandbox(CommandLineTest):
    def setUp(self):
        super().setUp()
        if "does not have" in subprocess.run([HORNLET, "--sandbox", "-b"], text=True,
                                             capture_output=True, check=False).stderr:
            self.skipTest("this build has no sandbox")
        for name in ["secret.pl", "work2/secret.pl", "work/deep/data.pl"]:
            self.save(name, "fact.\n")
        self.save("work/job.pl", "try(G) :- catch((G -> writeln(true) ; writeln(false)), "
                                 "error(E, _), (functor(E, Name, _), writeln(Name))).\n")
        os.symlink("..", self.folder / "work/up")

    def check(self, outcome, *goals):
        options = [word for goal in goals for word in ["-g", f"try(({goal}))"]]
        output = self.quietly("--sandbox", "-b", *options, "work/job.pl")
        self.assertEqual(list(zip(goals, output.split())), [(goal, outcome) for goal in goals])

    def test_nothing_is_changed(self):
        self.check("permission_error", "tell('work/new')", "open('work/job.pl', update, _)",
                   "delete_file('work/job.pl')", "make_directory('work/new')")
        self.assertEqual(sorted(os.listdir(self.folder / "work")), ["deep", "job.pl", "up"])

    def test_nothing_outside_is_read(self):
        self.check("permission_error", "consult(secret)", "see('work/../secret.pl')",
                   "see('work/up/secret.pl')", "see('work2/secret.pl')", "see(missing)",
                   "exists_file('secret.pl')", "time_file('secret.pl', _)",
                   "directory_files('.', _)")

    def test_the_folder_is_read_as_usual(self):
        self.check("true", "consult('work/deep/data'), fact", "directory_files(work, _)")
        self.check("existence_error", "open('work/no/such', read, _)")

    def test_there_is_no_environment(self):
        self.check("false", "getenv('PATH', _)")
