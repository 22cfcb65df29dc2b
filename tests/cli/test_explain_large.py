"""why/1, why_not/1 and search_tree/1 on long clauses and large data."""

from support import CommandLineTest


class Large(CommandLineTest):
    def output(self, program, goal):
        self.save("prog.pl", program)
        return self.hornlet("prog.pl", "-g", goal, "-t", "halt")[0]

    def test_the_last_goal_of_a_long_clause_has_its_line_and_its_names(self):
        goals = "".join(f"    X{index + 1} is X{index} + 1,\n" for index in range(2000))
        output = self.output(f"p(X0) :-\n{goals}    q(X2000, Y, Y).\nq(0, _, _).\n",
                             "why_not(p(0))")
        self.assertRegex(output, r"q\(2000, Y, Y\) matches no clause.* % prog.pl:2002\n")

    def test_only_the_start_of_a_long_list_is_named_and_shown(self):
        output = self.output("p([]).\np([_|T]) :- p(T).\n"
                             "m :- length(L, 50000), search_tree(p(L)).\n", "m")
        self.assertIn("_G13, _G14|...])", output)
        self.assertIn("deeper than 30 steps", output)

    def test_a_constraint_deep_in_an_argument_is_still_blamed(self):
        output = self.output(f"p([{'a, ' * 30}a]).\n"
                             "m :- length(L, 31), last(L, X), dif(X, a), why_not(p(L)).\n", "m")
        self.assertIn("that the constraints on its variables allow", output)

    def test_a_variable_has_the_first_name_that_each_clause_gives_it(self):
        output = self.output("p(A) :- q(A, B), once(r(B)), r(A).\nq(C, _) :- C = D, r(D).\nr(_).\n",
                             "why(p(_))")
        self.assertEqual([line.split("%")[0].strip() for line in output.splitlines()[1:]],
                         ["q(A, B)", "C=C", "r(C)", "once(r(B))", "r(B)", "r(A)"])
