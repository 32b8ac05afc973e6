#!/usr/bin/env python3
"""Runs the d3dspv tests in this folder on a Vulkan device, and reports each case that fails or is skipped."""
import argparse
import contextlib
import os
import queue
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, Optional

BUNDLE = Path(__file__).resolve().parent
# GoogleTest prints these around a case. A driver may have left an unfinished line in front of them.
START = re.compile(r"\[ RUN      \] (\S+)$")
END = re.compile(r"\[ +(OK|FAILED|SKIPPED) +\] .* \(\d+ ms\)$")
VERDICTS = {"OK": "passed", "FAILED": "failed", "SKIPPED": "skipped"}
# The place in the sources that GoogleTest prints for a skip says nothing about the reason.
PLACE_OF_SKIP = re.compile(r".*:\d+: Skipped")
MAX_REASON_LINES = 40
# One process runs this many cases, so that they share the time in which it loads the driver.
BATCH_SIZE = 10


class Result(NamedTuple):
    case: str
    verdict: str
    reason: list[str]


class Program:
    """A running program, which is stopped with its children when the `with` block ends."""

    def __init__(self, words: list[str], timeout: float) -> None:
        self.timeout = timeout
        # How it ended, unless that was with status 0.
        self.fault: Optional[str] = None
        self.output: queue.Queue[Optional[str]] = queue.Queue()
        self.process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, text=True, errors="replace", start_new_session=True)
        threading.Thread(target=self.read_output, daemon=True).start()

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        # This does not wait, as a process that is stuck in a kernel driver may never end.
        if self.process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)

    def read_output(self) -> None:
        for line in self.process.stdout or ():
            self.output.put(line.rstrip())
        self.process.wait()
        self.output.put(None)

    def lines(self) -> Iterator[str]:
        """Its output, until it ends or one case has taken too long."""
        deadline = time.monotonic() + self.timeout
        try:
            while (line := self.output.get(timeout=max(0, deadline - time.monotonic()))) is not None:
                if time.monotonic() > deadline and self.process.returncode is None:
                    raise queue.Empty
                yield line
                if START.search(line) or END.search(line):
                    deadline = time.monotonic() + self.timeout
        except queue.Empty:
            self.fault = f"the program was stopped after {self.timeout:g} seconds"
            return
        if (status := self.process.returncode) < 0:
            self.fault = f"the program crashed: {signal.strsignal(-status)}"
        elif status > 0:
            self.fault = f"the program exited with status {status}"


def output_of(words: list[str], timeout: float) -> tuple[list[str], Optional[str]]:
    """What a program printed, and its fault if it had one."""
    with Program(words, timeout) as program:
        return list(program.lines()), program.fault


def parse_listing(lines: list[str]) -> Iterator[str]:
    """GoogleTest lists a group's name with a dot after it, and then its cases, indented."""
    group = ""
    for line in lines:
        if found := re.match(r"(\S+\.)(  #|$)", line):
            group = found[1]
        elif group and line.startswith("  "):
            yield group + line.split()[0]


def run_until_failure(suite: Path, cases: list[str], timeout: float) -> Iterator[Result]:
    """Runs the cases in one process. A failure ends it, as it may have lost the device. Gives at least one result."""
    with tempfile.NamedTemporaryFile("w") as flags:
        print("--gtest_filter=" + ":".join(cases), file=flags, flush=True)
        with Program([str(suite), f"--gtest_flagfile={flags.name}"], timeout) as program:
            current, has_started = None, False
            printed: list[str] = []
            for line in program.lines():
                if start := START.search(line):
                    current, has_started, printed = start[1], True, []
                elif current and (end := END.search(line)):
                    yield Result(current, VERDICTS[end[1]], printed)
                    if end[1] == "FAILED":
                        return
                    current, printed = None, []
                elif line and not PLACE_OF_SKIP.fullmatch(line):
                    printed.append(line)
    reason = [program.fault or "the program ended too early", *printed]
    if current:
        yield Result(current, "failed", reason)
    elif not has_started:
        yield from (Result(case, "failed", reason) for case in cases)
    elif program.fault:
        yield Result("(outside any case)", "failed", reason)


def run_cases(suite: Path, cases: list[str], timeout: float) -> list[Result]:
    results = []
    left = dict.fromkeys(cases)
    while left:
        for result in run_until_failure(suite, list(left), timeout):
            left.pop(result.case, None)
            results.append(result)
    return results


def run_suite(suite: Path, name: str, filters: list[str], timeout: float, jobs: int) -> Iterator[Result]:
    listing, fault = output_of([str(suite), "--gtest_list_tests"], timeout)
    if fault:
        yield Result("(listing its cases)", "failed", [fault, *listing])
        return
    cases = [case for case in parse_listing(listing) if any(text in f"{name}:{case}" for text in filters)]
    batches = (cases[start:start + BATCH_SIZE] for start in range(0, len(cases), BATCH_SIZE))
    pool = ThreadPoolExecutor(jobs)
    try:
        for results in pool.map(lambda batch: run_cases(suite, batch, timeout), batches):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def print_result(suite_name: str, result: Result) -> None:
    print(f"{suite_name}:{result.case}: {result.verdict}")
    for line in result.reason[:MAX_REASON_LINES]:
        print("    " + line)
    if len(result.reason) > MAX_REASON_LINES:
        print(f"    ({len(result.reason) - MAX_REASON_LINES} more lines)")
    sys.stdout.flush()


def describe(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS.values())


def set_environment(device: str) -> None:
    # GoogleTest's own variables could change which cases run, and how they are printed.
    for name in [name for name in os.environ if name.startswith("GTEST_")]:
        del os.environ[name]
    libraries = filter(None, (str(BUNDLE / "lib"), os.environ.get("LD_LIBRARY_PATH")))
    os.environ.update(D3DSPV_TEST_DEVICE=device, D3DSPV_TEST_BUNDLE=str(BUNDLE), LD_LIBRARY_PATH=":".join(libraries))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", required=True, metavar="NAME", help="a device's number, or part of its name")
    parser.add_argument("--filter", action="append", metavar="TEXT",
                        help="run only the cases whose SUITE:NAME holds this text; it may be repeated")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS",
                        help="stop a case that takes longer than this (default: %(default)s)")
    parser.add_argument("-j", "--jobs", type=int, default=1, metavar="COUNT",
                        help="run this many processes at once (default: %(default)s)")
    parser.add_argument("-v", "--verbose", action="store_true", help="name the cases that pass, too")
    options = parser.parse_args()
    if not options.device:
        parser.error("the device's name is empty")
    if not 0 < options.timeout <= threading.TIMEOUT_MAX:
        parser.error("the timeout must be a positive number of seconds")
    if options.jobs < 1:
        parser.error("the number of jobs must be at least 1")
    return options


def main() -> int:
    options = parse_arguments()
    set_environment(options.device)
    heading, fault = output_of([str(BUNDLE / "programs/tests/support/describe-device")], options.timeout)
    if fault:
        print(*heading, f"No test was run, as the device could not be opened: {fault}.", sep="\n", file=sys.stderr)
        return 2
    print(*heading, "", sep="\n", flush=True)

    totals: Counter[str] = Counter()
    for path in (BUNDLE / "suites.txt").read_text().splitlines():
        name = Path(path).name.removesuffix("-tests")
        counts: Counter[str] = Counter()
        for result in run_suite(BUNDLE / path, name, options.filter or [""], options.timeout, options.jobs):
            counts[result.verdict] += 1
            if result.verdict != "passed" or options.verbose:
                print_result(name, result)
        if counts:
            print(f"{name}: {describe(counts)}", flush=True)
        totals += counts
    if not totals:
        print("error: no case's name holds the text of a filter", file=sys.stderr)
        return 2
    print(f"\n{describe(totals)}")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
