"""What the crash properties say of a checkpointer, in the few words that fit beside a latency."""

from dataclasses import dataclass, replace
from pathlib import Path

from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from memory_properties import Report, UsageError
from memory_properties.crash.timeline import SECTOR_TORN

KATA = "atomic_checkpoints"
SAFE, UNKNOWN = "safe", "not checked"
SAFE_IF_ATOMIC = "safe if sectors are atomic"
#: What it means to fail each property, the worse first.
FAILURES = {
    "crash_at_any_point_keeps_state_consistent": "can corrupt",
    "acknowledged_saves_survive": "can lose saves",
}


@dataclass(frozen=True)
class CrashVerdict:
    words: str
    #: Why there is no verdict, if there is none.
    reason: str = ""


def crash_verdict(solution: Path, profile: str = "quick") -> CrashVerdict:
    job = Job(
        KATA,
        str(solution),
        seed=0,
        profile=profile,
        only=[*FAILURES],
        fail_fast=True,
        for_a_reader=False,
    )
    report = run_check(job)
    if any(SECTOR_TORN in failure.detail for failure in report.failures):
        lenient = run_check(replace(job, atomic_sectors=True))
        report = lenient if lenient.passed else report
    return _in_words(report)


def _in_words(report: Report) -> CrashVerdict:
    if report.error is not None:
        raise UsageError(report.error)
    results = {result.name: result for result in report.properties}
    for name, words in FAILURES.items():
        # A gap that a team has accepted is still there.
        if name in results and results[name].verdict in ("fail", "known_gap"):
            return CrashVerdict(words)
    if doubts := [result for result in report.properties if result.verdict != "pass"]:
        return CrashVerdict(UNKNOWN, doubts[0].detail)
    return CrashVerdict(SAFE_IF_ATOMIC if "atomic_sectors" in report.options else SAFE)
