"""What tests/bench/run measures, in groups."""

from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Optional

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "programs"
CHESS_POSITIONS = ROOT.parent / "shared/seeds/chess_positions.pl"
CLASSICS = Path("/usr/share/doc/gprolog-doc/examples/ExamplesPl")


@dataclass
class Benchmark:
    name: str
    program: Callable[[], Iterable[str]]  # Gives the Prolog text, whole or in pieces.
    goal: str                             # Does the work, and binds Result. With "", no file loads.
    result: Optional[str]                 # With None, the systems need only print the same.
    repetitions: int                      # With 0, the whole run is timed, loading included.
    repeated: str = ""                    # What to repeat in place of `goal`, if that prints.


@dataclass
class Group:
    name: str
    title: str
    peers: list[str]
    benchmarks: list[Benchmark]
    shows_memory: bool = False


def text_of(*paths: Path) -> Callable[[], str]:
    return lambda: "\n".join(path.read_text(encoding="utf-8") for path in paths)


def counting(template: str, goal: str) -> str:
    return f"findall({template}, ({goal}), All), length(All, Result)"


def queens(name: str, goal: str, repetitions: int) -> Benchmark:
    return Benchmark(name, text_of(PROGRAMS / f"{name}.pl"), counting("S", goal), "92", repetitions)


def chess() -> Benchmark:
    """game_state/3 over 840 labelled boards, or over the twelve examples if those are not here."""
    right = "game_state(Board, Colour, State), State == Label"
    solver = PROGRAMS / "chess_check.pl"
    if CHESS_POSITIONS.exists():
        return Benchmark("chess", text_of(solver, CHESS_POSITIONS),
                         counting("x", f"position(_, Label, Colour, Board), {right}"), "840", 30)
    both = text_of(solver, PROGRAMS / "chess_check_test.pl")
    return Benchmark("chess_examples", lambda: both().replace(":- ensure_loaded(chess_check).", ""),
                     counting("x", f"example(_, Label, Colour, Board), {right}"), "12", 3000)


def classic(name: str, repetitions: int) -> Benchmark:
    """Each defines benchmark(ShowResult), and includes a driver in whose place ours goes."""
    text = text_of(CLASSICS / f"{name}.pl")
    clock = "get_cpu_time(Time) :- statistics(runtime, [Time, _])."
    silent = "fail" if name == "query" else "false"  # That one spells it differently.
    # chat_parser has its own string/1, which `swipl -O` takes for the type test and so skips.
    return Benchmark(name, lambda: text().replace(":- include(common).", clock)
                     .replace("string(", "sentence_to_parse("),
                     "benchmark(true), Result = done", None, repetitions, f"benchmark({silent})")


CLASSIC_REPETITIONS = {
    "boyer": 20, "browse": 20, "cal": 50, "chat_parser": 40, "crypt": 1000, "ham": 15,
    "meta_qsort": 600, "nand": 150, "nrev": 20, "poly_10": 100, "qsort": 10000, "queens": 15,
    "queensn": 3, "query": 2000, "sendmore": 60, "tak": 100, "zebra": 250,
}


def everyday(name: str, result: str) -> Benchmark:
    program = text_of(ROOT / f"tests/bench/everyday/{name}.pl")
    return Benchmark(name, program, "work(Result)", result, 10)


def constraints(name: str, result: str, repetitions: int) -> Benchmark:
    program = text_of(ROOT / f"tests/bench/constraints/{name}.pl")
    return Benchmark(name, program, "work(Result)", result, repetitions)


def solvers(name: str, result: str, repetitions: int) -> Benchmark:
    program = text_of(ROOT / f"tests/bench/solvers/{name}.pl")
    return Benchmark(name, program, "work(Result)", result, repetitions)


def many_facts() -> Iterable[str]:
    return (f"fact({n}, name{n % 5000}, point({n % 97}, {n % 89})).\n" for n in range(200000))


PEERS = ["swipl", "emulator"]
WITH_GPLC = ["swipl", "gplc", "emulator"]

GROUPS = [
    Group("programs", "all answers of the queens programs, and game_state/3", WITH_GPLC, [
        queens("queens1", "template(S), solution(S)", 100),
        queens("queens2", "solution(S)", 20),
        queens("queens3", "solution(S)", 100),
        chess(),
    ]),
    Group("classic", "the benchmarks in Debian's gprolog-doc", WITH_GPLC,
          [classic(*entry) for entry in CLASSIC_REPETITIONS.items() if CLASSICS.is_dir()]),
    Group("everyday", "the database, sorting, closures, text and big integers", PEERS, [
        everyday("database", "2262"),
        everyday("solutions", "10007-101-10527"),
        everyday("closures", "37500750000"),
        everyday("assoc", "5004-4"),
        everyday("text", "137788-600"),
        everyday("recursion", "40000200000"),
        everyday("factorial", "35660"),
    ]),
    Group("constraints", "finite domains and tabling", PEERS, [
        constraints("queens", "352-[1,3,5,24,26]", 10),
        constraints("sudoku", "[[8,1,2,7,5,3,6,4,9],[8,1,2,7,5,3,6,4,9]]", 5),
        constraints("word_sum", "[[4,3,5,9,1,8,6,2,7,0]]", 10),
        constraints("magic_square", "208", 5),
        constraints("closure", "160000", 10),
    ]),
    Group("solvers", "textbook programs for the other solvers", PEERS, [
        solvers("chr_leq", "1", 5),
        solvers("chr_primes", "239", 5),
        solvers("chr_gcd", "2", 5),
        solvers("chr_union_find", "6", 5),
        solvers("chr_fib", "621326", 5),
        solvers("chr_paths", "21002", 5),
        solvers("win", "20000-20000", 5),
        solvers("rationals", "-691r2730-1366530", 10),
        solvers("mortgage", "[1234,97218,258]", 10),
        solvers("fibonacci", "12", 20),
        solvers("circuit", "1811", 200),
        solvers("transport", "895", 200),
        solvers("scheduling", "141", 50),
        solvers("clpb_queens", "4", 5),
        solvers("clpb_pigeons", "120", 5),
        solvers("clpb_kernels", "76725-83", 20),
        solvers("clpb_adder", "1", 5),
    ]),
    Group("loading", "consulting 200,000 facts", PEERS, [
        Benchmark("facts", many_facts, "fact(199999, Result, _)", "name4999", 0),
    ], shows_memory=True),
    Group("start-up", "from the start to the first goal", ["swipl", "gprolog"], [
        Benchmark("first_goal", lambda: "", "", "started", 0),
    ]),
]
