"""Why artifacts are kept by reference, why a log has snapshots, and what a long history costs."""

import base64
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from unittest import mock

import pytest

from benchmarks.lineup import ARTIFACT, EVENTS, RESUME, SAVES, SNAPSHOT_EVERY
from memory_dojo.bench.timing import Task, interleave
from memory_dojo.bench.workloads import ONE_FIELD, State, Workload
from memory_reference import atomic_checkpoints, event_log, fast_checkpoints, large_artifacts

SMALL = Workload("1 KB", ONE_FIELD)
NEVER = 10**9
Samples = dict[str, list[float]]
Rounds = Callable[[int], int]


def folder_in(disk: Path) -> Path:
    return Path(tempfile.mkdtemp(dir=disk))


@contextmanager
def without_syncs() -> Iterator[None]:
    """For building a long history quickly. Nothing is timed in here."""
    with mock.patch("os.fsync", lambda descriptor: None):
        yield


def apply(state: State, event: State) -> State:
    return {"steps": state.get("steps", 0) + 1, "last": event["tool"]}


def events() -> Iterator[State]:
    return ({"tool": "search", "query": f"order {number}", "ok": True} for number in count())


@pytest.fixture(scope="module")
def artifact(disk: Path, rounds: Rounds) -> Samples:
    """The artifact stays the same, and a small state beside it changes."""
    content = Random(0).randbytes(10_000_000)
    text = base64.b64encode(content).decode()
    workspace = large_artifacts.Workspace(folder_in(disk))
    workspace.save({}, {"report.pdf": content})

    def inline(store: Any) -> Task:
        return Task(store.save, ({**state, "report.pdf": text} for state in SMALL.states()))

    with fast_checkpoints.Checkpointer(folder_in(disk)) as tuned:
        tasks = {
            "by reference, kata 12": Task(workspace.save, SMALL.states()),
            "inline, kata 8": inline(atomic_checkpoints.Checkpointer(folder_in(disk))),
            "inline, fast_checkpoints": inline(tuned),
        }
        samples = interleave(tasks, rounds=rounds(4))
    assert workspace.read("report.pdf") == content
    return samples


@pytest.fixture(scope="module")
def logs(disk: Path) -> dict[tuple[int, int], Path]:
    """A log of each length, with snapshots and without."""
    found = {}
    for length in EVENTS:
        for every in (SNAPSHOT_EVERY, NEVER):
            directory = found[length, every] = folder_in(disk)
            log, source = event_log.EventLog(directory, apply, every), events()
            with without_syncs():
                for _ in range(length):
                    log.append(next(source))
    return found


@pytest.fixture(scope="module")
def resume(logs: dict[tuple[int, int], Path], rounds: Rounds) -> Samples:
    def task(length: int, every: int) -> Task:
        def reopen(_: None) -> None:
            assert event_log.EventLog(logs[length, every], apply, every).state()["steps"] == length

        return Task(reopen)

    tasks = {resume_name(length, every): task(length, every) for length, every in logs}
    return interleave(tasks, rounds=rounds(3), calls_a_turn=2)


def resume_name(length: int, every: int) -> str:
    return f"{length:,} events, {'no snapshots' if every == NEVER else 'snapshots'}"


@pytest.fixture(scope="module")
def append(logs: dict[tuple[int, int], Path], resume: Samples, rounds: Rounds) -> Samples:
    """It lengthens the logs, so it comes after `resume`."""
    opened = {n: event_log.EventLog(logs[n, SNAPSHOT_EVERY], apply, SNAPSHOT_EVERY) for n in EVENTS}
    tasks = {f"{length:,}": Task(log.append, events()) for length, log in opened.items()}
    return interleave(tasks, rounds=rounds(30))


@pytest.fixture(scope="module")
def save(disk: Path, rounds: Rounds) -> Samples:
    """Every save, timed or not, replaces a small artifact."""

    def task(history: int) -> Task:
        workspace, numbers = large_artifacts.Workspace(folder_in(disk)), count()

        def step(state: State) -> None:
            workspace.save(state, {"notes": b"%100d" % next(numbers)})

        states = SMALL.states()
        with without_syncs():
            for _ in range(history):
                step(next(states))
        return Task(step, states)

    return interleave({f"{history:,}": task(history) for history in SAVES}, rounds=rounds(10))


@pytest.mark.parametrize(
    "name", ["by reference, kata 12", "inline, kata 8", "inline, fast_checkpoints"]
)
def test_artifact(name: str, artifact: Samples, record: Callable[..., None]) -> None:
    record(ARTIFACT, name, artifact[name])


@pytest.mark.parametrize(
    "name", [resume_name(length, every) for length in EVENTS for every in (SNAPSHOT_EVERY, NEVER)]
)
def test_resume(name: str, resume: Samples, record: Callable[..., None]) -> None:
    record(RESUME, name, resume[name])


@pytest.mark.parametrize("history", [f"{length:,}" for length in EVENTS])
def test_append(history: str, append: Samples, record: Callable[..., None]) -> None:
    record("event_log.append", history, append[history])


@pytest.mark.parametrize("history", [f"{length:,}" for length in SAVES])
def test_save(history: str, save: Samples, record: Callable[..., None]) -> None:
    record("large_artifacts.save", history, save[history])
