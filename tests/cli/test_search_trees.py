"""The options and the formats of search_tree/3."""

import shutil
import subprocess
import unittest
import xml.etree.ElementTree

from support import CommandLineTest

AWKWARD = r"""'a_b%<x>\\n{[,]}"&amp;\'λ'"""
PROGRAM = f"""\
nat(0).
nat(s(N)) :- nat(N).
first(X) :- deep(X), !.
first(9).
either(X) :- deep(X).
either(2).
deep(X) :- deeper(X).
deeper(1).
tag({AWKWARD}).
"""


class SearchTrees(CommandLineTest):
    def goal(self, goal, status=0):
        self.save("prog.pl", PROGRAM)
        return "".join(self.hornlet("-g", goal, "-t", "halt", "prog.pl", status=status))

    def tree(self, goal, option):
        return self.goal(f"search_tree({goal}, stream(user_output), [{option}])").splitlines()

    def test_the_branches_after_a_deep_one_are_shown(self):
        self.assertEqual(self.tree("either(X)", "depth(2)"),
                         ["either(X)", "|- [line 5] deep(X)", "|  `- [line 7] ...",
                          "`- [line 6, X = 2] true: X = 2"])

    def test_a_cut_below_the_depth_still_cuts(self):
        self.assertEqual(self.tree("first(X)", "depth(1)"),
                         ["first(X)", "|- [line 3] ...", "`- [line 4] cut off"])

    def test_an_endless_search_stops_at_each_limit(self):
        for option, answers, reason in [("depth(3)", 3, "deeper than 3"),
                                        ("nodes(4)", 2, "more than 4 nodes"),
                                        ("answers(5)", 5, "at answer 5")]:
            with self.subTest(option):
                lines = self.tree("nat(X)", option)
                self.assertEqual(sum("true" in line for line in lines), answers)
                self.assertIn(reason, lines[-1])

    def test_the_last_answer_does_not_stop_it_short(self):
        self.assertNotIn("Stopped", self.tree("either(X)", "answers(2)")[-1])

    def test_a_bad_option_leaves_the_file_alone(self):
        self.save("t.dot", "kept")
        for option in ["depth(0)", "deep(1)", "nodes(many)", "_"]:
            self.goal(f"search_tree(nat(_), 't.dot', [{option}])", status=2)
        self.assertEqual((self.folder / "t.dot").read_text(), "kept")

    def test_the_term_places_the_cut_and_what_it_removed(self):
        self.assertEqual(self.goal(
            "search_tree(first(_), term(search_tree(node(_, _, _, _, [_, Cut]), End)), []),"
            "Cut = node(cut, File:Line, edge([clause(File:Removed)], []), _, []),"
            "file_base_name(File, Name), print([End, Name, Line, Removed])"),
            "[complete,'prog.pl',3,4]")

    @unittest.skipUnless(shutil.which("dot"), "needs Graphviz")
    def test_graphviz_shows_a_name_as_it_is(self):
        self.goal("search_tree(tag(T), 't.dot')")
        picture = subprocess.check_output(["dot", "-Tsvg", self.folder / "t.dot"])
        texts = [element.text for element in xml.etree.ElementTree.fromstring(picture).iter()]
        self.assertIn(f"T = {AWKWARD}", texts)
        self.assertIn(f"line 9, T = {AWKWARD}", texts)

    def test_latex_gets_no_markup_from_a_name(self):
        self.goal("search_tree(tag(T), 't.TEX')")
        self.assertIn(r"a\_b\%{<{}}x{>{}}\symbol{92}\symbol{92}n\symbol{123}{[{}}{,{}}{]{}}"
                      r"\symbol{125}\symbol{34}\&amp;\symbol{92}\textquotesingle{}"
                      r"\unichar{λ}{3BB}", (self.folder / "t.TEX").read_text(encoding="utf-8"))
