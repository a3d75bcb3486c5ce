"""`kata bench`, and the timing that it shares with the benchmarks."""

import json
import subprocess
import sys
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest

from memory_dojo.bench import device, measure, report
from memory_dojo.bench.timing import Task, duration, interleave, percentile
from memory_dojo.bench.verdicts import CrashVerdict, crash_verdict
from memory_dojo.bench.workloads import (
    EVERYTHING,
    MESSAGE_ADDED,
    ONE_FIELD,
    Workload,
    agent_state,
    compact,
)
from memory_dojo.catalog import find_kata
from memory_properties import UsageError

WRONG = Path(__file__).parents[2] / "reference" / "wrong" / "atomic_checkpoints"


def kata_bench(*arguments, cwd):
    command = [sys.executable, "-m", "memory_dojo", "bench", "--seconds=0", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def saving_by(tmp_path, body):
    path = tmp_path / "mine.py"
    path.write_text(
        "import os, pathlib, subprocess\n"
        "class Checkpointer:\n"
        "    def __init__(self, directory): pass\n"
        f"    def save(self, state):\n        {body}\n"
    )
    return path


@pytest.mark.slow
def test_a_solution_stands_beside_the_floor_with_its_verdict(tmp_path):
    done = kata_bench("--json", "--solution", find_kata("8").starter, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert {row["contender"]: row["verdict"] for row in found["results"]} == {
        "device floor": None,
        "kata 8 reference": "safe",
        "fast_checkpoints": "safe",
        "your solution": "can corrupt",
    }
    assert len(found["results"]) == 4 * 8
    assert all(0 < row["p50"] <= row["p99"] for row in found["results"])
    lines = [line for line, _ in report.table(found)]
    assert sum(line.endswith("can corrupt") for line in lines) == 8
    assert max(map(len, lines)) <= 80
    assert not list(tmp_path.iterdir())


def test_a_missing_directory_sync_can_lose_saves():
    assert crash_verdict(WRONG / "no_directory_sync.py") == CrashVerdict("can lose saves")


def test_what_cannot_be_crashed_is_not_called_safe(tmp_path):
    remote = tmp_path / "remote.py"
    remote.write_text(find_kata("8").reference.read_text() + "OPTIONS = {'remote': True}\n")
    verdict = crash_verdict(remote)
    assert verdict.words == "not checked"
    assert "remote=True" in verdict.reason


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / 0", "mine.py, line 5: 1 / 0\nZeroDivisionError"),
        ("os._exit(0)", "exit status 0"),
        ("raise SystemExit", "SystemExit"),
        ("def", "line 5: SyntaxError"),
    ],
)
def test_a_broken_solution_is_explained(tmp_path, body, message):
    solution = saving_by(tmp_path, body)
    with pytest.raises(UsageError, match=message):
        measure.measure(solution, tmp_path, seconds=0)
    assert list(tmp_path.iterdir()) == [solution]


@pytest.mark.slow
def test_a_hang_is_stopped_and_located(tmp_path):
    with pytest.raises(
        UsageError, match="line 5: while True: pass\ndid not return within 5 seconds"
    ):
        measure.measure(saving_by(tmp_path, "while True: pass"), tmp_path, seconds=0)


def test_a_solution_cannot_touch_files_beside_the_scratch_folder(tmp_path):
    """Not even if it swallows the refusal."""
    decoy = tmp_path / "decoy"
    decoy.write_text("mine")
    body = f"try: os.remove({str(decoy)!r})\n        except BaseException: pass"
    with pytest.raises(UsageError, match=r"tried to remove .*decoy"):
        measure.measure(saving_by(tmp_path, body), tmp_path, seconds=0)
    assert decoy.read_text() == "mine"


@pytest.mark.slow
def test_an_async_store_from_a_context_manager_is_awaited(tmp_path):
    """It counts its saves in a folder that `writes_to` names."""
    (outside := tmp_path / "outside").mkdir()
    solution = tmp_path / "mine.py"
    source = f"""
        import contextlib, pathlib
        OPTIONS = {{"writes_to": [{str(outside)!r}]}}
        class Store:
            saves = 0
            async def save(self, state):
                print("noise")
                self.saves += 1
        @contextlib.asynccontextmanager
        async def Checkpointer(directory):
            yield (store := Store())
            pathlib.Path({str(outside)!r}, "saves").write_text(str(store.saves))
    """
    solution.write_text(dedent(source))
    timed = measure.measure(solution, tmp_path, seconds=0)[-1]["your solution"]
    assert int((outside / "saves").read_text()) >= len(timed) > 0


@pytest.mark.parametrize(
    ("option", "message"), [("--solution", "no file nowhere"), ("--dir", "Choose another")]
)
def test_a_wrong_path_is_named(tmp_path, option, message):
    done = kata_bench(option, "nowhere", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_memory_backed_storage_draws_a_warning(tmp_path, monkeypatch):
    mounts = tmp_path / "mounts"
    mounts.write_text(f"disk / ext4 rw 0 0\nnone {tmp_path.resolve()}/in\\040ram tmpfs rw 0 0\n")
    monkeypatch.setattr(device, "MOUNTS", mounts)
    assert "memory-backed (tmpfs)" in device.memory_warning(tmp_path / "in ram" / "below")
    assert device.memory_warning(tmp_path / "in rampart") is None


def test_every_task_has_a_turn_in_each_round_and_its_first_call_is_not_timed():
    calls = []
    tasks = {name: Task(lambda n, name=name: calls.append((name, n)), count()) for name in "ab"}
    samples = interleave(tasks, rounds=4, calls_a_turn=2)
    assert [len(samples[name]) for name in "ab"] == [8, 8]
    assert [n // 3 for _, n in calls] == [number for number in range(4) for _ in range(6)]


def test_percentiles_and_durations():
    assert [percentile(range(200, 0, -1), percent) for percent in (50, 99)] == [100, 198]
    times = [182e-6, 999.7e-6, 0.0125, 3.1]
    assert [*map(duration, times)] == ["182 µs", "1.00 ms", "12.5 ms", "3.10 s"]


@pytest.mark.parametrize("size", [1_000, 64_000])
def test_a_state_has_its_stated_size(size):
    assert {len(compact(agent_state(size, seed))) for seed in range(3)} == {size}
    assert agent_state(size)["messages"]


def test_workloads_change_what_they_say():
    def changed(how):
        first, second, *_ = Workload("64 KB", how).versions()
        return {name for name in first if first[name] != second[name]}

    assert changed(ONE_FIELD) == {"status"}
    assert changed(MESSAGE_ADDED) == {"step", "messages"}
    assert changed(EVERYTHING) == set(agent_state(1_000))
