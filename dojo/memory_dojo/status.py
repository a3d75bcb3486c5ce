"""Showing how far a check has got."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from memory_dojo.checking.supervisor import Progress
from memory_dojo.display import columns, console, showable
from memory_properties import Report

QUIET_SECONDS = 0.5  # A check that is over by then needs no status.


def describe_check(report: Report | None, law: str, total: int, seconds: float) -> str:
    spinner = "|/-\\"[int(seconds * 8) % 4]
    clock = f" ({seconds:.0f} s)" if seconds >= 2 else ""
    if report is None or not law:
        return f"{spinner} Checking{clock}"
    if not total:
        return f"{spinner} Checking{clock}: {law}"
    stage = min(len(report.properties) + 1, total)
    return f"{spinner} Checking stage {stage} of {total}{clock}: {law}"


@contextmanager
def status_line() -> Iterator[Progress | None]:
    """At a terminal, one line on standard error that is rewritten and at last erased."""
    if not (sys.stdout.isatty() and sys.stderr.isatty()) or console().is_dumb_terminal:
        yield None
        return
    started = time.monotonic()

    def show(report: Report, law: str, total: int) -> None:
        if (seconds := time.monotonic() - started) > QUIET_SECONDS:
            _rewrite(describe_check(report, law, total, seconds))

    try:
        yield show
    finally:
        _rewrite("")


def _rewrite(line: str) -> None:
    with suppress(OSError):  # The terminal may have been closed.
        print(f"\r{showable(line)[: (columns() or 80) - 1]}\x1b[K", end="", file=sys.stderr)
        sys.stderr.flush()
