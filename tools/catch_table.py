"""`nox -s catches` prints which property catches which wrong solution. Each must catch one."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

from memory_dojo.catalog import Kata, all_katas, find_kata
from memory_dojo.checking.forked import ForkedWorker
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from tools.solutions import Solution, wrong_solutions
from tools.workers import preload

HEAD = """# Which property catches which wrong solution

Every property is run on every file in `reference/wrong/`, with the profile `quick` and seed 0.
A solution in bold names that property as its `CAUGHT_BY`.
"""


def catchers(solution: Solution) -> set[str]:
    job = Job(solution.kata.name, str(solution.path), seed=0, for_a_reader=False)
    report = run_check(job, start=ForkedWorker)
    return {result.name for result in report.failures}


def catches(kata: Kata) -> dict[str, list[Solution]]:
    wrong = wrong_solutions(kata)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = dict(zip(wrong, pool.map(catchers, wrong), strict=True))
    laws = import_module(f"memory_properties.{kata.name}").suite.laws
    return {law: [solution for solution in wrong if law in found[solution]] for law in laws}


def row(law: str, caught: list[Solution]) -> str:
    named = [f"**{it.path.stem}**" for it in caught if it.caught_by == law]
    others = [it.path.stem for it in caught if it.caught_by != law]
    return f"| `{law}` | {len(caught)} | {', '.join([*named, *others])} |"


def main() -> int:
    preload()
    print(HEAD)
    idle = []
    for kata in [*map(find_kata, sys.argv[1:])] or all_katas():
        table = catches(kata)
        print(f"## {kata.number}. {kata.name}\n\n| Property | Catches | Which |\n|---|--:|---|")
        print(*(row(law, caught) for law, caught in table.items()), "", sep="\n", flush=True)
        idle += [f"{kata.name}.{law}" for law, caught in table.items() if not caught]
    if idle:
        print("These catch nothing:", ", ".join(idle), file=sys.stderr)
    return 1 if idle else 0


if __name__ == "__main__":
    sys.exit(main())
