"""Messages do not show that a goal of call/1 has been compiled."""

from support import CommandLineTest

PROGRAM = """\
step(N) :- Goal = (Left is 500 - N, %s, true), call(Goal), true.
main :- forall(between(%3d, 500, N), step(N)).
"""


class CompiledGoals(CommandLineTest):
    def messages(self, goal, first):
        return self.run_main(PROGRAM % (goal, first), status=2)[1]

    def test_an_error_reads_the_same_after_many_calls(self):
        for goal, words in [("_ is 1 / Left", "division by zero"),
                            ("(Left > 0 -> true ; missing(N))", "missing/1 is not defined"),
                            ("(Left > 0 -> true ; atom_length(_, _))", "atom_length")]:
            with self.subTest(goal):
                late = self.messages(goal, 1)
                self.assertIn(words, late)
                self.assertIn("called from main/0", late)
                self.assertEqual(late, self.messages(goal, 500))

    def test_a_limit_names_only_the_clauses_of_the_program(self):
        self.save("loop.pl", "spin(N) :- N < 100 -> true ; spin(N).\n"
                  "main :- between(1, 100, N), call((spin(N), atom(a))), fail.\n")
        result = self.hornlet("--inference-limit=1000000", "-g", "main", "loop.pl", status=3)
        self.assertIn("main/0", result[1])
        self.assertNotIn("a goal", result[1])
