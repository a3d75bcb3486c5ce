"""`nox -s generation`: which wrong solutions are found with every pin and regression off."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from memory_dojo.catalog import Kata, all_katas, find_kata
from memory_dojo.checking.forked import ForkedWorker
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from tools.solutions import Solution, wrong_solutions
from tools.tables import write_table
from tools.workers import preload

#: The mistake that each kata is there to teach.
HEADLINES = {
    "rotating_episodes": "zero_limit_gives_everything",
    "preference_overwrite": "adds_beside_the_old_value",
    "reset": "resets_one_page",
    "refused_fields": "misses_dicts_inside_lists",
    "consent_gating": "summary_skips_consent",
    "key_scoping": "joins_with_a_colon",
    "retention_expiry": "visible_until_purged",
    "atomic_checkpoints": "no_directory_sync",
    "idempotent_retries": "log_execute_skip",
    "schema_migration": "relabels_a_newer_file",
    "event_log": "appends_to_torn_tail",
    "large_artifacts": "embeds_the_artifacts",
    "conversation_window": "cuts_between_call_and_result",
    "search_index": "delete_leaves_the_index",
}
SEEDS = 10
TARGET = 0.95
COLUMNS = ["Wrong solutions", "Found by `quick`", "By `standard`", f"Headline, of {SEEDS} seeds"]


class UnpinnedJob(Job):
    worker = "tools.unpinned_worker"


def is_found(solution: Solution, profile: str, seed: int = 0) -> bool:
    """By any property. The likeliest are tried first, since that is quicker."""
    likeliest = [solution.caught_by or "", "behaves_like_the_model", "holds_up_with_age"]
    job = partial(UnpinnedJob, solution.kata.name, str(solution.path), seed, profile)
    jobs = (job(only, fail_fast=True, for_a_reader=False) for only in (likeliest, []))
    return any(run_check(it, start=ForkedWorker).verdict == "fail" for it in jobs)


def measure(kata: Kata) -> tuple[list[int], list[Solution]]:
    """The kata's row of the table, and what `standard` has missed."""
    wrong = wrong_solutions(kata)
    (headline,) = (it for it in wrong if it.path.stem == HEADLINES[kata.name])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        by_quick, by_standard = (
            list(pool.map(partial(is_found, profile=it), wrong)) for it in ("quick", "standard")
        )
        seeds = sum(pool.map(partial(is_found, headline, "quick"), range(SEEDS)))
    missed = [it for it, found in zip(wrong, by_standard, strict=True) if not found]
    return [len(wrong), sum(by_quick), sum(by_standard), seeds], missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("katas", nargs="*", type=find_kata, help="with none: all, and the docs")
    args = parser.parse_args()
    preload()
    rows = {}
    for kata in args.katas or [it for it in all_katas() if it.name in HEADLINES]:
        rows[kata.name], missed = measure(kata)
        print(f"{kata.name}: {rows[kata.name]}", *missed, sep="\n  ", flush=True)
    if not args.katas:
        write_table("generation", COLUMNS, rows)
    is_short = (found < TARGET * count or seeds < SEEDS for count, _, found, seeds in rows.values())
    return int(any(is_short))


if __name__ == "__main__":
    sys.exit(main())
