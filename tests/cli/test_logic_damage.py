"""Damages the logic of sample programs, and sees whether the tool for the symptom names the clause.

`python3 tests/cli/test_logic_damage.py SEED...` prints the figures of docs/debugging.md.
"""

import collections
import concurrent.futures
import pathlib
import random
import re
import subprocess
import sys
import tempfile
import unittest

import logic_damage
from support import HORNLET, PATIENCE, ROOT

TRIALS_PER_KIND = 4  # In each program.
# A tool that passes one of these has found nothing. The time is only a guard against hangs.
LIMITS = ["--inference-limit=30000000", f"--time-limit={PATIENCE // 2}"]
QUERIES = {
    "programs/calculator.pl": """calculate("8 - 2 - 1", _), calculate("2 * (3 + -4) / 8", _),
        calculate("let x = 3 in x * (x - 1)", _)""",
    "programs/chess_check.pl": """game_state([black-king@h-8, white-rook@a-7], black, _),
        game_state([black-king@h-8, white-rook@a-8], black, _),
        game_state([black-king@h-8, white-rook@a-8, white-rook@b-7], black, _),
        game_state([white-king@h-1, white-knight@e-3, black-rook@a-1, black-rook@a-2], white, _),
        game_state([white-king@e-4, black-pawn@d-5], white, _)""",
    "programs/explain.pl": "prove(ancestor(tom, _), _), prove(elder_sibling(_, _), _)",
    "programs/maze.pl": "shortest_path(1-1, 3-3, _), shortest_path(3-5, 1-6, _)",
    "programs/queens1.pl": "solution([1/_, 2/_]), solution([1/2, 2/_, 3/_, 4/3])",
    "programs/queens2.pl": "permutation([1, 2, 3], _), safe([2, 4, 1, 3]), safe([1, 3, 2]), "
                           "safe([1, 2])",
    "programs/queens3.pl": "sol(_, [1, 2, 3, 4], [1, 2, 3, 4], [-3, -2, -1, 0, 1, 2, 3], "
                           "[2, 3, 4, 5, 6, 7, 8]), solution([1, 5, 8|_])",
    "programs/zebra.pl": "owner(zebra, _)",
    "tests/homework/graphs.pl": """ancestor(ann, _), sibling(_, _), cousin(_, _), childless(_),
        route(a, d, _, _), route(b, _, _, _)""",
    "tests/homework/lists.pl": """size([a, b, c], _), join([a, b], [c], _), join(_, _, [a, b]),
        backwards([a, b, c], _), among(_, [a, b]), unique([a, b, a, c], _),
        flat([a, [b, [c]], d], _), count(a, [a, b, a], _)""",
    "tests/homework/numbers.pl": """factorial(4, _), fibonacci(6, _), divisor(12, 18, _),
        range(2, 5, _), primes(26, _)""",
    "tests/homework/sorting.pl": """insertion_sort([3, 1, 4, 2], _), quicksort([3, 1, 4, 1, 2], _),
        add(2, node(node(leaf, 1, leaf), 3, leaf), _), add(5, node(leaf, 3, leaf), _),
        height(node(node(leaf, 1, leaf), 3, leaf), _)""",
}

# The first query whose set of answers has changed shows the symptom. The tool is given that query
# and, if only some answers are lost, one of those. Only why_wrong/2 sees the undamaged program.
LEARNER = r"""
:- module(learner, [record/1, debug_it/0]).

record(Queries) :-
    forall(member(Query, Queries),
           ( findall(Query, user:Query, Answers), format("~k.~n", [Query-Answers]) )).

debug_it :-
    read(Query-Expected),
    !,
    (   catch(symptom(Query, Expected, Symptom, Tool), Ball, stopped(Ball, Query, Symptom, Tool))
    ->  format(user_error, "~Nsymptom: ~w~n", [Symptom]),
        set_output(user_error),
        forall(user:Tool, true)
    ;   debug_it
    ).
debug_it.

symptom(Query, Expected, Symptom, Tool) :-
    call_with_inference_limit(findall(Query, ( user:Query, expected(Query, Expected) ), Answers),
                              200000, Result),
    (   Result == inference_limit_exceeded
    ->  throw(loops)
    ;   Answers == []
    ->  Expected \== [],
        Symptom-Tool = fails-why_not(Query)
    ;   member(Lost, Expected),
        \+ has(Answers, Lost)
    ->  Symptom = fails,
        ( \+ user:Lost -> Tool = why_not(Lost) ; Tool = why_not((Query, Query = Lost)) )
    ).

expected(Answer, Expected) :- ( has(Expected, Answer) -> true ; throw(wrong) ).

has(Answers, Answer) :- member(Other, Answers), Other =@= Answer, !.

stopped(wrong, Query, wrong, why_wrong(Query, [model('../model.pl')])).
stopped(loops, Query, loops, why_not((Query, fail))).
stopped(error(_, _), Query, error, Query).
"""

Case = collections.namedtuple("Case", "kind symptom found named clauses account")


def hornlet(folder, goal, program, stdin=""):
    return subprocess.run([HORNLET, *LIMITS, "-g", goal, "-t", "halt", program, "../learner.pl"],
                          cwd=folder, input=stdin, capture_output=True, encoding="utf-8",
                          timeout=PATIENCE, check=False)


def try_edit(home, text, answers, kind, edit):
    """Returns None if the damaged program behaves as before."""
    folder = pathlib.Path(tempfile.mkdtemp(dir=home))
    damaged = text[:edit.start] + edit.text + text[edit.end:]
    (folder / "prog.pl").write_text(damaged, encoding="utf-8")
    result = hornlet(folder, "debug_it", "prog.pl", answers)
    # The warnings of loading come before this line, and do not count.
    seen = re.search(r"(?ms)^symptom: (\w+)\n(.*)", result.stderr)
    if not seen:
        return None
    symptom, account = seen.groups()
    if result.returncode == 3:
        account = "The tool passed a limit.\n"
    lines = [int(line) for line in re.findall(r"prog\.pl:(\d+)", account)]
    if symptom == "error":
        lines = lines[:1]
    clauses = logic_damage.clauses_of(text)
    named = [clause for clause in clauses
             if any(line_of(clause.tokens[0]) <= line <= line_of(clause.tokens[-1])
                    for line in lines)]
    if kind is logic_damage.drop_base_clause:
        found = (any(clause[:2] == edit.clause[:2] for clause in named)
                 or re.search(rf"\b{edit.clause.name}[(/]", account) is not None)
    else:
        found = any(line_of(clause.tokens[0]) == line_of(edit.clause.tokens[0]) for clause in named)
    change = (f"line {text.count(chr(10), 0, edit.start) + 1} of {home.name}: "
              f"{text[edit.start:edit.end]!r} became {edit.text!r}\n")
    return Case(kind.__name__, symptom, found, len(named), len(clauses), change + account)


def line_of(token):
    return token.string.count("\n", 0, token.start()) + 1


def measure(seed):
    chance = random.Random(seed)
    trials = []
    with tempfile.TemporaryDirectory() as top, concurrent.futures.ThreadPoolExecutor(2) as pool:
        for path, queries in QUERIES.items():
            text = (ROOT / path).read_text(encoding="utf-8")
            home = pathlib.Path(top, pathlib.Path(path).stem)
            (home / "undamaged").mkdir(parents=True)
            (home / "model.pl").write_text(text, encoding="utf-8")
            (home / "learner.pl").write_text(LEARNER, encoding="utf-8")
            recorded = hornlet(home / "undamaged", f"record([{queries}])", "../model.pl")
            recorded.check_returncode()
            for kind in logic_damage.KINDS:
                edits = logic_damage.edits(text, kind)
                trials += [pool.submit(try_edit, home, text, recorded.stdout, kind, edit)
                           for edit in chance.sample(edits, min(TRIALS_PER_KIND, len(edits)))]
        return [case for case in (trial.result() for trial in trials) if case]


def summary(cases):
    groups = collections.defaultdict(list)
    for case in cases:
        for group in ("all", f"symptom {case.symptom}", f"slip {case.kind}"):
            groups[group].append(case)
    return "\n".join(
        f"{name:24} {len(group):5} cases, {mean(group, 'found'):6.1%} found, "
        f"{mean(group, 'named'):.1f} of {mean(group, 'clauses'):.1f} clauses named"
        for name, group in sorted(groups.items()))


def mean(cases, field):
    return sum(getattr(case, field) for case in cases) / len(cases)


class LogicDamage(unittest.TestCase):
    def test_the_tool_for_the_symptom_mostly_names_the_damaged_clause_and_few_others(self):
        cases = measure(seed=1)
        report = "\n".join([case.account for case in cases if not case.found] + [summary(cases)])
        self.assertGreater(len(cases), 150)
        self.assertEqual(len({case.kind for case in cases}), len(logic_damage.KINDS))
        self.assertGreaterEqual(mean(cases, "found"), 0.85, report)
        self.assertLess(mean(cases, "named"), 4, report)


if __name__ == "__main__":
    print(summary([case for seed in sys.argv[1:] for case in measure(int(seed))]))
