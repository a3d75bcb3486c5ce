"""The crash properties in a team's own process, where the store was imported first."""

import asyncio
import runpy
from pathlib import Path

import pytest

from crash.support import needs_strace
from memory_properties import atomic_checkpoints, idempotent_retries
from memory_properties._engine.example import Example, LawProgress
from memory_properties._engine.options import parse_options
from memory_properties._engine.subject import Interface
from memory_properties.atomic_checkpoints import ACKNOWLEDGED, CONSISTENT
from memory_properties.crash import driver, strace
from memory_properties.crash.events import Mark
from memory_properties.crash.folders import materialise
from memory_properties.crash.recorder import Recorder
from memory_properties.crash.states import crash_states
from memory_reference.atomic_checkpoints import Checkpointer
from memory_reference.idempotent_retries import CallJournal

ROOT = Path(__file__).parents[2]
RIGHT = ROOT / "tests/right/atomic_checkpoints"
WRONG = ROOT / "reference/wrong/atomic_checkpoints"
# The drafts of the last two lie outside the directory, and the first needs strace.
OTHERS = ("sqlite", "draft_beside", "draft_in_system")
PURE_PYTHON = sorted(
    p for p in [*RIGHT.glob("*.py"), *WRONG.glob("*.py")] if not p.name.startswith(OTHERS)
)


def load(path, entry="Checkpointer"):
    return runpy.run_path(str(path))[entry]


def settled(result):
    return asyncio.run(result) if asyncio.iscoroutine(result) else result


def judge(factory, law, *, kata=atomic_checkpoints, **options):
    parsed = parse_options({"profile": "quick", "seed": 1, **options}, kata.suite.laws)
    with kata.suite.running(factory, parsed) as run:
        return run.judge(kata.suite.laws[law])


@needs_strace
def test_the_usual_recipe_is_consistent_and_loses_a_save_with_a_timeline_that_says_why():
    recipe = load(WRONG / "no_directory_sync.py")
    assert judge(recipe, CONSISTENT).verdict == "pass"
    lines = [" ".join(line.split()) for line in judge(recipe, ACKNOWLEDGED).detail.splitlines()]
    rename = next(at for at, line in enumerate(lines) if line.startswith("rename"))
    assert sum("store.save" in line for line in lines) == 1
    assert lines[rename].startswith("rename state.json.tmp → state.json atomic_checkpoints.py:")
    assert lines[rename].endswith("lost: its directory was not synced")
    assert lines[rename + 1] == "⚡ power loss"
    assert lines[rename + 4].endswith("got None")


def test_on_windows_a_directory_sync_is_not_asked_for_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(driver, "PLATFORM", "win32")
    result = judge(load(WRONG / "no_directory_sync.py"), ACKNOWLEDGED)
    assert (result.verdict, result.notes) == ("pass", [driver.PLATFORM_NOTES["win32"]])
    assert judge(load(WRONG / "overwrites_in_place.py"), CONSISTENT).verdict == "fail"


def test_accepting_lost_saves_leaves_the_check_of_faults_on():
    gap, faults = {ACKNOWLEDGED: "accepted"}, "failed_writes_are_never_acknowledged"
    assert judge(load(WRONG / "no_directory_sync.py"), faults, known_gaps=gap).verdict == "pass"
    assert judge(load(WRONG / "ignores_short_write.py"), faults, known_gaps=gap).verdict == "fail"


def test_a_journal_may_reject_an_id_after_a_crash_as_before_it():
    class AsciiOnly(CallJournal):
        def call(self, call_id, *rest):
            call_id.encode("ascii")
            return super().call(call_id, *rest)

    options = {"kata": idempotent_retries, "rejects": (UnicodeError,)}
    assert judge(AsciiOnly, "recovery_loses_no_call", **options).verdict == "pass"


def test_on_macos_a_plain_fsync_passes_with_a_note(monkeypatch):
    monkeypatch.setattr(driver, "PLATFORM", "darwin")
    result = judge(Checkpointer, CONSISTENT)
    assert (result.verdict, result.notes) == ("pass", [driver.PLATFORM_NOTES["darwin"]])
    assert result.crash_states > 100


def test_sqlite_without_strace_cannot_be_checked(monkeypatch):
    monkeypatch.setattr(strace, "installed", lambda: False)
    result = judge(load(RIGHT / "sqlite_wal_full.py"), ACKNOWLEDGED)
    assert result.verdict == "cannot_check"
    assert "sqlite3" in result.detail
    assert "strace" in result.detail


@pytest.mark.parametrize("options", [{"remote": True}, {"durable": False}])
def test_a_store_that_is_not_in_its_directory_cannot_be_crashed(options):
    assert judge(Checkpointer, CONSISTENT, **options).verdict == "cannot_check"


def test_an_async_store_is_followed_into_its_threads():
    def in_threads(store_class):
        class Async:
            def __init__(self, directory):
                self.store = store_class(directory)

            async def save(self, state):
                await asyncio.to_thread(self.store.save, state)

            async def load(self):
                return await asyncio.to_thread(self.store.load)

        return Async

    assert judge(in_threads(Checkpointer), CONSISTENT).verdict == "pass"
    assert judge(in_threads(load(WRONG / "overwrites_in_place.py")), CONSISTENT).verdict == "fail"


@needs_strace
def test_a_journal_is_crashed_a_second_time_with_its_unsynced_records():
    journal = load(
        ROOT / "reference/wrong/idempotent_retries/trusts_unsynced_records.py", "CallJournal"
    )
    detail = judge(journal, "effects_happen_at_most_once", kata=idempotent_retries).detail
    assert detail.index("⚡ killed") < detail.index("the effect happens") < detail.index("⚡ power")


@pytest.mark.slow
@needs_strace
@pytest.mark.parametrize("path", PURE_PYTHON, ids=lambda path: path.stem)
def test_the_recorders_find_the_same_outcomes(path, tmp_path):
    """For each number of acknowledged saves, the same set of things can be loaded."""

    def script(mark):
        store = load(path)(tmp_path)
        for number in range(3):
            settled(store.save({"n": number}))
            mark(Mark("ack", ""))
        settled(getattr(store, "close", int)())

    def outcome(crash):
        materialise(crash.disk, tmp_path)
        try:
            return repr(settled(store_class(tmp_path).load()))
        except Exception:
            return "an error"

    def outcomes(method):
        history = Recorder(method, automatic=False).record(script, tmp_path)
        return {(len(crash.history.marks()), outcome(crash)) for crash in crash_states(history)}

    store_class = load(path)
    assert outcomes("in-process") == outcomes("strace")


def test_crashes_that_no_read_follows_do_not_double_the_model_for_ever():
    suite = atomic_checkpoints.suite
    progress = LawProgress(suite.laws["behaves_like_the_model"], suite.laws)
    with (
        suite.running(Checkpointer, parse_options({"profile": "quick"}, suite.laws)) as run,
        Example(run.context, Interface(suite.protocol), progress) as example,
    ):
        machine = suite.machine(example)
        for number in range(12):
            machine.crash_while_saving({"n": number}, choice=2)
        assert len(machine.model.durable) < 100
