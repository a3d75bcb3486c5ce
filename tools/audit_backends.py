"""`nox -s backends`: every right back end passes its suite, and every planted fault is caught."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module

from memory_properties import Result
from tools.backends import SUITES, Backend, backends


def first_finding(backend: Backend, seed: int) -> Result | None:
    suite = import_module(f"memory_properties.frameworks.{backend.suite}").suite
    asked = {"concurrency": "processes"} if backend.needs_processes else {}
    options = suite.options({"profile": "quick", "seed": seed, **asked})
    with suite.running(backend.factory, options) as run:
        run.context.shrink_seconds = 0
        results = map(run.judge, run.laws)
        return next((it for it in results if it.verdict != "pass" and _counts(it, backend)), None)


def _counts(result: Result, backend: Backend) -> bool:
    """Advice on the way to a failure is no finding of that fault."""
    return result.verdict != "advice" or backend.expected != "fail"


def problem(backend: Backend, seeds: int) -> str | None:
    for seed in range(seeds):
        found = first_finding(backend, seed)
        if (verdict := found.verdict if found else "pass") != backend.expected:
            return f"{backend}: {verdict} with seed {seed}, not {backend.expected}\n{found or ''}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="suite", help=f"of {', '.join(SUITES)}")
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds each must hold with")
    args = parser.parse_args()
    if unknown := {*args.suites} - {*SUITES}:
        parser.error(f"there is no suite {', '.join(unknown)}")
    everyone = [it for suite in args.suites or SUITES for it in backends(suite)]
    with ProcessPoolExecutor() as pool:
        problems = [*filter(None, pool.map(partial(problem, seeds=args.seeds), everyone))]
    print(*problems, sep="\n")
    for (suite, expected), count in Counter((it.suite, it.expected) for it in everyone).items():
        print(f"{suite}: {count} to get {expected}")
    print(
        f"{len(everyone)} back ends judged with {args.seeds} seed(s) each: {len(problems)} problems"
    )
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
