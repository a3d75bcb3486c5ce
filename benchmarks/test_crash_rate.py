"""How many crash states the kata 8 reference is put through in a second."""

import gc
import time
from collections.abc import Callable
from typing import Any

import pytest

from benchmarks.lineup import CRASH_STATES, RECOVERING, WHOLE_PROPERTIES
from memory_dojo.bench.verdicts import FAILURES, KATA
from memory_dojo.catalog import find_kata
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from memory_properties.atomic_checkpoints import suite
from memory_properties.crash.driver import Driver
from memory_properties.runner import Context, Options
from memory_properties.supervising import PROFILES, new_sandbox

REFERENCE = find_kata(KATA).reference
PROFILE, ROUNDS = "standard", 3


def test_recovering(
    monkeypatch: pytest.MonkeyPatch, rounds: Callable[[int], int], record: Callable[..., None]
) -> None:
    """From laying a state out as files to the verdict on it, on one core."""
    spent: list[list[float]] = []
    recover = Driver._recover

    def timed(*args: Any, **kwargs: Any) -> None:
        start = time.perf_counter()
        recover(*args, **kwargs)
        spent[-1].append(time.perf_counter() - start)

    monkeypatch.setattr(Driver, "_recover", timed)
    gc.freeze()  # As a worker does. This process has imported every peer.
    for _ in range(rounds(ROUNDS)):
        spent.append([])
        with new_sandbox() as sandbox:
            context = Context(
                subject=suite.read(REFERENCE),
                options=Options(),
                profile=PROFILES[PROFILE],
                seed=0,
                sandbox=sandbox,
            )
            run = suite.start(context)
            assert [run.judge(suite.laws[name]).verdict for name in FAILURES] == ["pass", "pass"]
    gc.unfreeze()
    record(CRASH_STATES, RECOVERING, [sum(each) for each in spent], states=len(spent[-1]))


def test_whole_properties(rounds: Callable[[int], int], record: Callable[..., None]) -> None:
    """From the worker's start to its report, so Hypothesis, recording and enumerating count too."""
    seconds = []
    for _ in range(rounds(ROUNDS)):
        start = time.perf_counter()
        report = run_check(Job(KATA, str(REFERENCE), seed=0, profile=PROFILE, only=[*FAILURES]))
        seconds.append(time.perf_counter() - start)
        assert report.passed, report
    states = sum(result.crash_states or 0 for result in report.properties)
    record(CRASH_STATES, WHOLE_PROPERTIES, seconds, states=states)
