"""Input at a stated limit and just past it, and work that must grow in step with its input."""

import json

from support import CommandLineTest


class Arities(CommandLineTest):
    def test_a_meta_argument_may_stand_anywhere(self):
        for before in [30, 31, 32, 100]:
            blanks = "_, " * before
            self.save("wide.pl", f":- module(wide, [p/{before + 2}]).\n"
                                 f":- meta_predicate p({'?, ' * before}0, ?).\n"
                                 f"p({blanks}Goal, Data) :- print(Goal-Data).\n")
            self.assertEqual(self.run_main(f":- use_module(wide).\nmain :- p({blanks}a, b), "
                                           f"Goal =.. [p, {blanks}c, d], Goal.\n"),
                             ("(user:a)-b(user:c)-d", ""))

    def test_the_error_gives_the_greatest_arity(self):
        self.assertEqual(self.run_main("main :- functor(H, f, 1024), assertz(H), H.\n"), ("", ""))
        _, messages = self.run_main("main :- functor(H, f, 1025), assertz(H).\n", status=2)
        self.assertIn("at most 1,024 arguments", messages)

    def test_a_constraint_of_chr_has_up_to_200_arguments(self):
        program = ":- use_module(library(chr)).\n:- chr_constraint {}.\nmain.\n".format
        self.assertEqual(self.run_main(program("c/200")), ("", ""))
        for declared in ["c/201", f"c({'+, ' * 200}+)"]:
            _, messages = self.run_main(program(declared), status=1)
            self.assertIn("the constraint c/201 has more than 200 arguments", messages)


class Growth(CommandLineTest):
    def test_a_program_of_chr_is_compiled_in_linear_work(self):
        counts = []
        for size in [100, 1000]:
            self.save("rules.pl", ":- use_module(library(chr)).\n" + "".join(
                f":- chr_constraint c{key}/0.\nc{key} <=> true.\n" for key in range(size)))
            counts.append(int(self.quietly(
                "-g", "consult(rules), c0, statistics(inferences, Count), print(Count)",
                "-t", "halt")))
        self.assertLess(counts[1], 12 * counts[0])

    def test_only_the_first_hundred_undefined_calls_are_searched_for_a_cause(self):
        self.save("prog.pl", "".join(f"step{key} :- stpe{key}.\n" for key in range(120)))
        _, messages = self.hornlet("--check", "prog.pl", status=1)
        self.assertEqual((messages.count("is not defined"), messages.count("did you mean")),
                         (120, 100))


class Reports(CommandLineTest):
    def test_a_thousand_parts_are_joined_and_a_missing_one_is_found(self):
        tests = [{"unit": "u", "test": "t", "visibility": "shown", "points": 1}]
        for part in range(1, 1001):
            lost = [{"reason": "failed", "lines": []}] * (part % 2)
            self.save(f"{part}", json.dumps({
                "part": part, "parts": 1000, "class_size": 1000, "tests": tests,
                "students": [{"student": f"s{part}", "notes": [],
                              "tests": [{"points": 1 - len(lost), "losses": lost}]}]}))
        files = [str(part) for part in range(1, 1001)]
        self.assertRegex(self.quietly("--join", *files), r"u:t +500 of 1000\n")
        self.assertIn("part 1000/1000 ", self.hornlet("--join", *files[:-1], status=1)[1])
