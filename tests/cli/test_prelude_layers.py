"""The check of the prelude's layers, on small preludes that keep or break the order."""

from support import ROOT, CommandLineTest

TABLE = """| `prelude/core` | Job |
| `prelude/low` | Job |
| `prelude/left`, `prelude/right` | Job |
"""
CONTROL = (ROOT / "prelude/core/control.pl").read_text(encoding="utf-8")
LOW = """:- module(low, [each/2, rule/3]).
:- meta_predicate each(1, +), rule(//, ?, ?).
:- multifile hook/1.
each(Goal, X) :- call(Goal, X).
rule(Body, List, Rest) :- call(Body, List, Rest).
"""
LEFT = ":- module(left, [high/1, high//0]).\nhigh(X) :- each(atom, X).\nhigh --> [].\n"


class Layers(CommandLineTest):
    def check(self, low="", right="", status=1):
        self.save("table.md", TABLE)
        self.save("prelude/core/control.pl", CONTROL)
        self.save("prelude/low/low.pl", LOW + low)
        self.save("prelude/left/left.pl", LEFT)
        self.save("prelude/right/right.pl", ":- module(right, []).\n" + right)
        return self.quietly(ROOT / ".ci/prelude_layers.pl", "table.md", "prelude", status=status)

    def test_calls_downwards_hooks_and_data_pass(self):
        low = "a :- hook(1), write(high(1))."
        self.assertEqual(self.check(low, "'$low':hook(X) :- each(atom, X).", status=0), "")

    def test_each_way_of_reaching_upwards_is_found(self):
        for clauses in ["a :- high(1).",
                        "a :- each(high, 1).",
                        "a :- each(each(high), 1).",
                        "a :- each([X]>>high(X), 1).",
                        "a --> high.",
                        "a :- rule(([x], high), _, _).",
                        "a :- Goal = high(1), Goal.",
                        "a :- b(high). b(Goal) :- c(Goal). c(Goal) :- call(Goal, 1).",
                        "a :- b(Goal), call(Goal, 1). b(high).",
                        "a :- assertz((b :- high(1))).",
                        "a :- nb_setval(later, '$left':high).",
                        ":- use_module(left)."]:
            with self.subTest(clauses):
                self.assertRegex(self.check(clauses),
                                 r"^prelude/low/low.pl:6: low may not use .* of prelude/left/")

    def test_folders_of_one_row_may_not_use_each_other(self):
        self.assertIn("right may not use high/1", self.check(right="a :- high(1)."))

    def test_a_folder_must_be_in_the_table(self):
        self.save("prelude/new/new.pl", ":- module(new, []).\n")
        self.assertIn("new is not in the table", self.check())
