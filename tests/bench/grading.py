"""Marking a class: `hornlet --grade` beside a shell loop that starts swipl for each student.

Both use every core, so the clock counts as well as the CPU time of all their processes. Both must
find the same students right.
"""

import csv
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks import PROGRAMS

NAME = "grading"
STUDENTS = 300
TESTS = 20
# Of every four students, one is right, and the others each make one of these mistakes.
MISTAKES = [("State = checkmate\n", "State = check\n"),
            ("\\+ attacker(To, Friends, Survivors, _).", "Survivors = [_|_]."),
            ("abs(Across) =:= abs(Up)", "Across =:= -Up")]
SWIPL_LOOP = r"""ls class | xargs -P {cores} -I % sh -c \
    "swipl -q -f none -g \"consult('marks.plt')\" -g run_tests -t halt class/% >/dev/null 2>&1 &&
     echo % || true"
"""


def mirrored(board: str) -> str:
    return re.sub(r"@([a-h])", lambda column: "@" + "hgfedcba"["abcdefgh".index(column[1])], board)


def write_class(folder: Path, size: int) -> set[str]:
    """Saves the tests and the submissions, and gives the names of those that are right."""
    examples = re.findall(r"(?m)^example\(\d+, (\w+), (\w+),\s*(\[[^]]*\])",
                          (PROGRAMS / "chess_check_test.pl").read_text())
    examples += [(state, colour, mirrored(board)) for state, colour, board in examples]
    tests = [f"test(t{number}, S == {state}) :- once(game_state({board}, {colour}, S)).\n"
             for number, (state, colour, board) in enumerate(examples[:TESTS])]
    (folder / "marks.plt").write_text(
        f":- op(700, xfx, @).\n:- begin_tests(chess).\n{''.join(tests)}:- end_tests(chess).\n")
    right = (PROGRAMS / "chess_check.pl").read_text()
    versions = [right, *(right.replace(*mistake) for mistake in MISTAKES)]
    (folder / "class").mkdir()
    for number in range(size):
        (folder / f"class/s{number}.pl").write_text(versions[number % len(versions)])
    return {f"s{number}" for number in range(0, size, len(versions))}


def by_hornlet(hornlet: str, folder: Path, cores: int) -> set[str]:
    report = subprocess.check_output(
        [hornlet, "--grade=marks.plt", "--report=csv", f"--jobs={cores}", "class"],
        cwd=folder, text=True)
    return {row["student"] for row in csv.DictReader(report.splitlines())
            if row["points"] == str(TESTS)}


def by_swipl(_hornlet: str, folder: Path, cores: int) -> set[str]:
    files = subprocess.check_output(SWIPL_LOOP.format(cores=cores), shell=True, cwd=folder,
                                    text=True)
    return {file.removesuffix(".pl") for file in files.split()}


def clocks() -> tuple[float, float]:
    used = os.times()
    return time.perf_counter(), used.children_user + used.children_system


def run(options) -> bool:
    """Prints the times, and says whether the marks were right."""
    size = STUDENTS // 10 if options.quick else STUDENTS
    cores = os.cpu_count() or 1
    hornlet = os.path.abspath(shutil.which(options.binary))
    systems = {"hornlet": by_hornlet}
    if "swipl" in options.peers and shutil.which("swipl"):
        systems["swipl"] = by_swipl
    print(f"\n{NAME}: {size} students with {TESTS} tests each, on {cores} cores", flush=True)
    seconds = {system: [] for system in systems}
    with tempfile.TemporaryDirectory() as folder:
        right = write_class(Path(folder), size)
        for _ in range(options.rounds):
            for system, mark in systems.items():
                start = clocks()
                if mark(hornlet, Path(folder), cores) != right:
                    print(f"  FAILED: {system} gave full marks to other students")
                    return False
                seconds[system].append([now - then for now, then in zip(clocks(), start)])
    rows = {f"{system} (s)": [*map(min, zip(*times))] for system, times in seconds.items()}
    if "swipl" in seconds:
        rows["vs swipl"] = [peer / own for own, peer in zip(*rows.values())]
    print(f"  {'':<18}{'clock':>11}{'CPU':>11}")
    for title, (clock, processor) in rows.items():
        print(f"  {title:<18}{clock:>11.2f}{processor:>11.2f}")
    return True
