"""Random programs have the same answers, errors and counts of inferences on both back ends.

    python3 tests/cli/test_native_random.py FIRST_SEED LAST_SEED [ROUNDS]

tries other seeds. Each back end has a process of its own, since what has run before can change a
count: a conjunction that is often given to call/1 gets compiled.
"""

import itertools
import subprocess
import sys

from native_support import NativeTest
from support import HORNLET, PATIENCE, ROOT

ROUNDS = 600  # Of each query. With a few queries each, that makes most predicates hot.
BATCH = 10


def report(first, last, rounds, is_native):
    switch = f"set_prolog_flag(native_code, {str(is_native).lower()})"
    result = subprocess.run(
        [HORNLET, "-g", switch, "-g", f"report({first}, {last}, {rounds})", "-t", "halt",
         ROOT / "tests" / "stress" / "random_programs.pl"],
        capture_output=True, encoding="utf-8", timeout=PATIENCE)
    if result.returncode or result.stderr or not result.stdout:
        return [*result.stdout.splitlines(), f"status {result.returncode}: {result.stderr}"], False
    return result.stdout.splitlines(), True


def differences(first, last, rounds):
    """The first in each batch of seeds."""
    for start in range(first, last + 1, BATCH):
        end = min(start + BATCH - 1, last)
        native, _ = report(start, end, rounds, True)
        emulated, has_ended_well = report(start, end, rounds, False)
        if not has_ended_well:
            yield f"seeds {start} to {end}, emulated: {emulated[-1]}"
            continue
        for got, wanted in itertools.zip_longest(native, emulated):
            if got != wanted:
                yield f"native:   {got}\nemulated: {wanted}"
                break


class RandomPrograms(NativeTest):
    def test_the_back_ends_agree(self):
        self.assertEqual(list(differences(1, 60, ROUNDS)), [])


if __name__ == "__main__":
    first_seed, last_seed, chosen_rounds = [*map(int, sys.argv[1:]), ROUNDS][:3]
    status = 0
    for difference in differences(first_seed, last_seed, chosen_rounds):
        print(difference, flush=True)
        status = 1
    sys.exit(status)
