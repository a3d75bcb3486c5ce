"""`nox -s katas`: no kata lacks a part, and every solution gets the verdict that it should."""

import argparse
import os
import sys
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module

from memory_dojo.catalog import (
    LESSON_FILES,
    TESTS,
    Exercise,
    Kata,
    all_exercises,
    all_katas,
    find_kata,
)
from memory_dojo.catching.hunt import WARM_UP
from memory_dojo.checking.forked import ForkedWorker
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from tools.audit_exercises import audit_exercise
from tools.solutions import Solution, right_solutions, wrong_solutions
from tools.workers import preload

README_SECTIONS = ("## The task", "## The rules", "## Read next", "## How this was tested")
RIGHT_SOLUTIONS = 3  # The reference and two that are built differently.


def missing_parts(kata: Kata) -> Iterator[str]:
    files = {path.name for path in kata.folder.iterdir()} - {"__pycache__"}
    expected = {*LESSON_FILES, kata.starter.name, TESTS}
    yield from (f"has no {name}" for name in sorted(expected - files))
    yield from (f"has a stray file, {name}" for name in sorted(files - expected))
    laws = set(import_module(f"memory_properties.{kata.name}").suite.laws)
    if "hints.toml" in files:
        hints = set(tomllib.loads((kata.folder / "hints.toml").read_text(encoding="utf-8")))
        yield from (f"has no hint for {name}" for name in sorted(laws - hints))
        yield from (f"has a hint for {name}, which is no property" for name in sorted(hints - laws))
    if "README.md" in files:
        readme = kata.readme.read_text(encoding="utf-8")
        yield from (f"has no {title!r}" for title in README_SECTIONS if title not in readme)
    if len(right_solutions(kata)) < RIGHT_SOLUTIONS:
        yield f"has fewer than {RIGHT_SOLUTIONS} right solutions"
    if not wrong_solutions(kata):
        yield "has no wrong solution"
    for wrong in wrong_solutions(kata):
        if wrong.caught_by not in laws:
            yield f"has no property {wrong.caught_by!r}, the CAUGHT_BY of {wrong}"


def wrong_verdict(solution: Solution, first_seed: int, seeds: int) -> str | None:
    job = Job(
        solution.kata.name,
        str(solution.path),
        first_seed,
        only=[solution.caught_by] if solution.caught_by else [],
        fail_fast=True,
        for_a_reader=False,
        seeds=seeds,
        expected=solution.expected,
    )
    report = run_check(job, start=ForkedWorker)
    if report.verdict == solution.expected:
        return None
    details = [str(result) for result in report.properties if result.verdict != "pass"]
    title = f"{solution}: {report.verdict} with seed {report.seed}, and should {solution.expected}"
    return "\n".join(filter(None, [title, *job.only, report.error, *details[:1]]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katas", nargs="*", type=find_kata, help="by default, all")
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds each must hold with")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--only", choices=["pass", "fail"], help="just those with this verdict")
    parser.add_argument("--shipped", action="store_true", help="just starters and references")
    parser.add_argument("--without-strace", action="store_true", help="just those that need none")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    if args.without_strace:
        os.environ["PATH"] = ""  # The workers are started by their full path.
    preload(WARM_UP)
    judged = faults = 0
    judge = partial(wrong_verdict, first_seed=args.first_seed, seeds=args.seeds)
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    for kata in args.katas or [*all_katas(), *all_exercises()]:
        if isinstance(kata, Exercise):
            problems = list(audit_exercise(kata, seeds))
            print(
                *problems, f"{kata.id} {kata.name}: {len(problems)} problems", sep="\n", flush=True
            )
            judged, faults = judged + 2, faults + len(problems)
            continue
        right, wrong = right_solutions(kata), wrong_solutions(kata)
        solutions = [*right, Solution(kata, kata.starter, "fail"), *wrong]
        solutions = [each for each in solutions if args.only in (None, each.expected)]
        if args.shipped:
            solutions = [each for each in solutions if each.path in (kata.reference, kata.starter)]
        if args.without_strace:
            solutions = [each for each in solutions if each.is_pure_python]
        with ThreadPoolExecutor(args.jobs) as pool:
            problems = [f"{kata.name} {problem}" for problem in missing_parts(kata)]
            problems += filter(None, pool.map(judge, solutions))
        passing = sum(each.expected == "pass" for each in solutions)
        counts = f"{passing} to pass, {len(solutions) - passing} to fail, {len(problems)} problems"
        print(*problems, f"{kata.number:2} {kata.name}: {counts}", sep="\n", flush=True)
        judged, faults = judged + len(solutions), faults + len(problems)
    print(f"{judged} solutions judged with {args.seeds} seed(s) each: {faults} problems")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
