"""`nox -s mutation`: judge each mutant of each reference with that kata's properties alone."""

import argparse
import os
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from memory_dojo.catalog import Kata, all_katas, find_kata
from memory_dojo.checking.forked import ForkedWorker
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from tools.mutants import Mutant, mutants
from tools.solutions import ROOT
from tools.tables import write_table
from tools.workers import preload

SURVIVORS = ROOT / "tools" / "survivors.toml"
COLUMNS = ["Mutants", "Failed", "Did not load", "Explained survivors", "Unexplained"]
KILLED = ("fail", "error")


def verdict_on(kata: Kata, mutant: Mutant) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        path.write_text(mutant.source, encoding="utf-8")
        job = Job(
            kata.name, str(path), seed=0, fail_fast=True, for_a_reader=False, is_a_learners=True
        )
        return run_check(job, start=ForkedWorker).verdict


def audit(kata: Kata, jobs: int) -> tuple[list[int], list[str]]:
    """The kata's row of the table, and what needs a maintainer's attention."""
    groups = tomllib.loads(SURVIVORS.read_text(encoding="utf-8")).get(kata.name, [])
    explained = {name for group in groups for name in group["mutants"] if group["reason"]}
    made = mutants(kata.reference)
    with ThreadPoolExecutor(jobs) as pool:
        verdicts = list(pool.map(partial(verdict_on, kata), made))
    alive = [it.name for it, verdict in zip(made, verdicts, strict=True) if verdict not in KILLED]
    unexplained = [name for name in alive if name not in explained]
    problems = [f"survives: {name}" for name in unexplained]
    problems += [f"is explained, but does not survive: {it}" for it in sorted(explained - {*alive})]
    counts = [verdicts.count("fail"), verdicts.count("error"), len(alive) - len(unexplained)]
    return [len(made), *counts, len(unexplained)], problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katas", nargs="*", type=find_kata, help="with none: all, and the docs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    preload()
    rows, clean = {}, True
    for kata in args.katas or [it for it in all_katas() if it.is_a_store]:
        rows[kata.name], problems = audit(kata, args.jobs)
        print(f"{kata.name}: {rows[kata.name]}", *problems, sep="\n  ", flush=True)
        clean = clean and not problems
    if not args.katas:
        write_table("mutation", COLUMNS, rows)
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
