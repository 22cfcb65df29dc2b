"""The tasks of `scaling`. Each writes its input into a folder, and gives hornlet's arguments.

Most are goals of the programs in growth/, which fail unless their result is right.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
Text = Callable[[int], Iterable[str]]


class Task(NamedTuple):
    size: int
    prepare: Callable[[Path, int], list[str]]
    printed: str = ""  # Standard output must have this, with the size in place of {}.
    status: int = 0


def save(path: Path, pieces: Iterable[str]) -> None:
    """Piece by piece, because a child's peak memory starts from that of this process."""
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as file:
        file.writelines(pieces)


def facts(size: int) -> Iterator[str]:
    return (f"fact({key}, name_{key}, [a, b]).\n" for key in range(1, size + 1))


def long_clause(size: int) -> Iterator[str]:
    yield "fits(_, _).\nlong(X) :-\n"
    yield from (f"    ( fits(X, Y{key}) ; Y{key} is X + 1 ),\n" for key in range(size))
    yield "    true.\n"


def long_sum(size: int) -> Iterator[str]:
    yield "long(X0) :-\n"
    yield from (f"    X{key + 1} is X{key} + 1,\n" for key in range(size))
    yield f"    X{size} > {size}.\n"


def many_dots(size: int) -> Iterator[str]:
    yield "long(Dict) :-\n"
    yield from (f"    Dict.key < {key + 2},\n" for key in range(size))
    yield "    true.\n"


def many_predicates(size: int) -> Iterator[str]:
    yield "step0(_).\n"
    yield from (f"step{key + 1}(X) :- step{key}(X).\n" for key in range(size))


def ring_of_predicates(size: int) -> Iterator[str]:
    return (f"step{key}(X) :- step{(key + 1) % size}(X).\n" for key in range(size))


def many_clauses(size: int) -> Iterator[str]:
    return (f"kind({key}, X) :- X > {key}, !.\n" for key in range(size))


def many_slips(size: int) -> Iterator[str]:
    return (f"step{key}(X) :- stpe{key}(X).\n" for key in range(size))


def many_faults(size: int) -> Iterator[str]:
    return (f"step{key}(X) :- step(X) step(X).\n" for key in range(size))


def many_rules(size: int) -> Iterator[str]:
    yield ":- use_module(library(chr)).\n"
    yield from (f":- chr_constraint step{key}/1.\n" for key in range(size + 1))
    yield from (f"step{key}(X) <=> Y is X + 1, step{key + 1}(Y).\n" for key in range(size))


def goals(program: str, **sizes: int | tuple[int, Text]) -> dict[str, Task]:
    """A task for each goal. The text that comes with a size is saved as long.pl."""
    def task(name: str, size: int, text: Text | None = None) -> Task:
        def prepare(folder: Path, size: int) -> list[str]:
            if text:
                save(folder / "long.pl", text(size))
            return ["-q", "-f", "none", "-g", f"{name}({size})", "-t", "halt",
                    str(HERE / f"growth/{program}.pl")]
        return Task(size, prepare)
    return {name: task(name, *size) if isinstance(size, tuple) else task(name, size)
            for name, size in sizes.items()}


def check(size: int, text: Text, status: int = 0) -> Task:
    def prepare(folder: Path, size: int) -> list[str]:
        save(folder / "long.pl", text(size))
        return ["--check", "long.pl"]
    return Task(size, prepare, status=status)


def grade(folder: Path, tests: Iterable[str], students: int = 1,
          more: Iterable[str] = ()) -> list[str]:
    """Each student is right about the even numbers alone."""
    save(folder / "marks.plt", [":- begin_tests(u).\n", *tests, ":- end_tests(u).\n"])
    for number in range(students):
        save(folder / f"class/s{number}.pl", ["fits(X) :- X mod 2 =:= 0.\n", *more])
    return ["--grade=marks.plt", "--jobs=1", "--feedback=feedback", "class"]


def single_tests(count: int, step: int = 1) -> Iterator[str]:
    """The student passes every other test, or with a step of 2 all. Either way they earn count."""
    return (f"test(t{number}, points({2 // step})) :- fits({number * step}).\n"
            for number in range(count))


def join(folder: Path, parts: int, students: int, tests: int) -> list[str]:
    plan = [{"unit": "u", "test": f"t{number}", "visibility": "shown", "points": 1}
            for number in range(tests)]
    results = [{"points": 0, "losses": [{"reason": "failed", "lines": []}]}] * tests
    for part in range(parts):
        save(folder / f"{part}.json", json.JSONEncoder().iterencode({
            "part": part + 1, "parts": parts, "class_size": students, "tests": plan,
            "students": [{"student": f"s{number}", "notes": [], "tests": results}
                         for number in range(part, students, parts)]}))
    return ["--join", *(f"{part}.json" for part in range(parts))]


TASKS = {
    **goals("core", loading=(50_000, facts), asserting=100_000, part_of_a_key=100_000,
            text_index=100_000, sorting=500_000, occurs_check=200_000, collection=200_000,
            fractions=20_000, fraction_keys=20_000, yields=100_000, yields_deep=20_000,
            resets_nested=10_000, native_many=(500, many_predicates),
            native_long=(1_000, long_sum)),
    **goals("data", dict_keys_of=10_000, dict_dots=(1_000, many_dots), json_rows=2_000,
            json_keys=5_000, json_deep=2_000, json_text=100_000, csv_rows=5_000, csv_columns=5_000,
            csv_text=200_000),
    **goals("tabling", table_left=20_000, table_right=20_000, table_tree=10_000,
            table_suffix=20_000, min_left=10_000, min_right=10_000, win_chain=20_000,
            win_cycle=20_000, win_unravel=10_000, win_residual=2_000),
    **goals("clpfd", chains=2_000, lambdas=30_000),
    **goals("union_find", union_find=10_000),
    **goals("chr", chr_store=10_000, chr_waking=10_000, chr_variables=5_000,
            chr_answer=5_000, chr_rules=(200, many_rules)),
    **goals("clpb", clpb_apart=2_000, clpb_count=2_000, clpb_one_of=2_000, clpb_chain=50,
            clpb_label=1_000),
    **goals("clpq", clpq_equations=3_000, clpq_ordered=200, clpq_sum=1_000, clpq_answer=1_000),
    **goals("tools", why_deep=10_000, why_long=(2_000, long_clause), why_not_deep=900,
            why_not_wide=2_000, why_not_long=(1_000, long_sum), why_wrong_deep=1_000,
            tree_wide=100_000, tree_nodes=200, trace_deep=1_000, loop_data=20_000,
            loop_long=(25, ring_of_predicates)),
    "check_clause": check(2_000, long_clause),
    "check_file": check(2_000, many_predicates),
    "check_clauses": check(1_000, many_clauses),
    "check_slips": check(200, many_slips, status=1),
    "check_syntax": check(200, many_faults, status=1),
    "grade_students": Task(10, lambda folder, size: grade(folder, single_tests(2), size),
                           "{} marked, with a mean of 2 of 4"),
    "grade_tests": Task(20, lambda folder, size: grade(folder, single_tests(size)),
                        "a mean of {} of"),
    "grade_passes": Task(500, lambda folder, size: grade(folder, single_tests(size, step=2)),
                         "{0} of {0}"),
    "grade_cases": Task(1_000, lambda folder, size: grade(
        folder, [f"test(t, [points({2 * size}), forall(between(1, {size}, X))]) :- fits(X).\n"]),
        "a mean of {} of"),
    "grade_program": Task(2_000, lambda folder, size: grade(
        folder, single_tests(2), more=list(many_predicates(size))), "a mean of 2 of 4"),
    "join_students": Task(200, lambda folder, size: join(folder, 2, size, 10), "{} marked"),
    "join_tests": Task(200, lambda folder, size: join(folder, 2, 10, size), "0 of {}"),
    "join_parts": Task(50, lambda folder, size: join(folder, size, size, 2), "{} marked"),
}
