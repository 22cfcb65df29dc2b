"""Wherever a request for memory fails, the result is a resource error or a clean exit.

The test tries a sample of the requests. This tries every one:
    python3 tests/cli/test_allocation.py
"""

import collections
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

from support import HORNLET, PATIENCE, ROOT

FAILING_HORNLET = pathlib.Path(HORNLET).parent / "tests/failing_hornlet"
WORKLOADS = ["start_up", "consulting", "syntax_error", "queens", "database", "solutions",
             "big_integers", "streams", "tabling", "collection", "rules", "booleans", "linear",
             "rationals", "dicts", "continuations", "well_founded", "libraries", "explanations",
             "checking", "diagnosis", "profiling", "native_code"]
ALL = 10**9


def run(workload, **variables):
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run([FAILING_HORNLET, "--on-error=print", "-g", f"survive({workload})",
                               "-t", "halt", ROOT / "tests/stress/workloads.pl"],
                              cwd=folder, env={**os.environ, **variables}, stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", errors="replace",
                              timeout=PATIENCE, check=False)


def count_requests(workload):
    result = run(workload)
    assert result.stdout == "started\nfinished\n", result.stderr
    return int(re.search(r"(\d+) requests", result.stderr)[1])


def outcome(workload, first, last):
    result = run(workload, FIRST_FAILURE=str(first), LAST_FAILURE=str(last))
    if result.returncode == 0 and result.stdout == "started\nfinished\n":
        return "finished"
    if (result.returncode in (1, 2) and not re.search("Sanitizer|runtime error", result.stderr)
            and re.search("memory|stack|while another was being reported", result.stderr)):
        return "gave up"
    return f"fault: {workload}, {first} to {last}: status {result.returncode}: {result.stderr}"


def common_requests():
    """How many requests every run makes before it reaches its workload."""
    low, high = 1, count_requests("start_up")
    while low < high:
        middle = (low + high) // 2
        if run("start_up", FIRST_FAILURE=str(middle), LAST_FAILURE=str(ALL)).stdout:
            high = middle
        else:
            low = middle + 1
    return low


def sweep(samples):
    """Fails one request, and then all from that one on. Only start_up covers the common start."""
    common = common_requests()
    for workload in WORKLOADS:
        start, count = 1 if workload == "start_up" else common, count_requests(workload)
        for request in range(start, count + 1, max(1, (count - start) // samples)):
            yield outcome(workload, request, request)
            yield outcome(workload, request, ALL)


@unittest.skipUnless(FAILING_HORNLET.exists(), "needs a linker that has --wrap")
class FailedAllocation(unittest.TestCase):
    def test_a_run_recovers_or_says_why_it_ends(self):
        self.assertEqual(set(sweep(samples=10)), {"finished", "gave up"})

    def test_a_collection_can_be_abandoned(self):
        count = count_requests("collection")
        outcomes = {outcome("collection", request, request) for request in range(count - 60, count)}
        self.assertLessEqual(outcomes, {"finished", "gave up"})

    def test_a_check_that_is_abandoned_does_not_stay_open(self):
        start, count = common_requests(), count_requests("checking")
        requests = [*range(start, start + 60), *range(count - 40, count)]
        outcomes = {outcome("checking", request, request) for request in requests}
        self.assertLessEqual(outcomes, {"finished", "gave up"})


if __name__ == "__main__":
    totals = collections.Counter(sweep(samples=ALL))
    for description, times in totals.items():
        print(times, description)
    sys.exit(set(totals) != {"finished", "gave up"})
