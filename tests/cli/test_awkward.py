"""No public predicate crashes, or hangs where no limit can stop it, whatever its arguments.

The test makes a few seeded calls of each. For a wider sweep, give a number of calls and a seed:
    python3 tests/cli/test_awkward.py 500 7
"""

import collections
import concurrent.futures
import itertools
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

from support import HORNLET, PATIENCE, ROOT


def run(folder, goal, output=subprocess.DEVNULL):
    return subprocess.run([HORNLET, "--sandbox", "--stack-limit=8m", f"--time-limit={PATIENCE}",
                           "--on-error=print", "-g", goal, "-t", "halt", "awkward.pl"],
                          cwd=folder, stdin=subprocess.DEVNULL, stdout=output,
                          stderr=subprocess.PIPE, encoding="utf-8", errors="replace", check=False)


def combinations(values, arity, count, chance):
    if len(values) ** arity <= count:
        return list(itertools.product(values, repeat=arity))
    likely = values + ["unbound"] * (len(values) // 4)  # Or few calls would get past the checks.
    return [chance.choices(likely, k=arity) for _ in range(count)]


def try_calls(folder, predicate, calls):
    """Yields each call with its outcome. After a fault, a new process takes the calls left."""
    while calls:
        lists = ",".join(f"[{','.join(call)}]" for call in calls)
        result = run(folder, f"call_each({predicate}, [{lists}])")
        outcomes = re.findall(r"^outcome: (\w+)$", result.stderr, re.MULTILINE)
        if result.returncode != 0 or len(outcomes) < len(calls):
            last_words = result.stderr.rpartition("outcome: ")[2][:600]
            outcomes[len(calls) - 1:] = []
            outcomes.append(f"fault: status {result.returncode}: {last_words!r}")
        yield from zip(calls, outcomes)
        calls = calls[len(outcomes):]


def sweep(count, seed):
    """Yields the predicate, the arguments and the outcome of each call."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "tests/stress/awkward.pl", folder)
        values = run(folder, "list_values", output=subprocess.PIPE).stdout.split()
        lines = run(folder, "list_predicates", output=subprocess.PIPE).stdout.splitlines()

        def try_predicate(line):
            arity, predicate = line.split(" ", 1)
            calls = combinations(values, int(arity), count, random.Random(f"{seed} {line}"))
            return [(predicate, *tried) for tried in try_calls(folder, predicate, calls)]

        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            for results in pool.map(try_predicate, lines):
                yield from results


class AwkwardArguments(unittest.TestCase):
    def test_every_call_returns_or_raises_or_can_be_stopped(self):
        results = list(sweep(count=6, seed=1))
        self.assertEqual([result for result in results if result[2].startswith("fault")], [])
        self.assertGreater(len({predicate for predicate, _, _ in results}), 500)
        self.assertEqual({outcome for _, _, outcome in results}, {"returned", "raised", "stopped"})


def main(count, seed="1"):
    totals = collections.Counter()
    for predicate, call, outcome in sweep(int(count), seed):
        totals[outcome.partition(":")[0]] += 1
        if outcome not in ("returned", "raised"):
            print(predicate, list(call), outcome, flush=True)
    print(dict(totals))
    return 1 if totals["fault"] else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
