"""The option `concurrency`, on each kata's reference with more and more locking around it."""

import asyncio
import threading

import pytest

from memory_properties import (
    UsageError,
    event_log,
    idempotent_retries,
    key_scoping,
    reset,
    retention_expiry,
    rotating_episodes,
    search_index,
)
from races.counters import FolderLocked
from team.stores import adapter, judge, methods, reference

KATAS = [reset, key_scoping, retention_expiry, idempotent_retries, event_log, search_index]
each_kata = pytest.mark.parametrize("kata", KATAS, ids=lambda it: it.suite.name)


def verdict(kata, factory, setting, law=None, **options):
    law = law or f"safe_between_{setting}"
    return judge(kata, factory, law, concurrency=setting, **options)[law]


def with_a_lock(call, lock=threading.Lock()):  # noqa: B008
    def method(*args):
        with lock:
            return call(*args)

    return method


def in_a_thread(call):
    async def method(*args):
        return await asyncio.to_thread(call, *args)

    return method


def shared(kata):
    """It locks the directory for each call, and keeps nothing in between."""

    def __init__(self, directory, *args):
        self.lock, self.args = FolderLocked(directory), (directory, *args)

    def forward(name):
        def method(self, *args):
            with self.lock.locked():
                return getattr(reference(kata)(*self.args), name)(*args)

        return method

    return type("Shared", (), {"__init__": __init__} | {it: forward(it) for it in methods(kata)})


@each_kata
def test_a_store_with_no_lock_fails_in_every_setting(kata):
    for setting, around in (("threads", None), ("processes", None), ("tasks", in_a_thread)):
        result = verdict(kata, adapter(kata, around=around) if around else reference(kata), setting)
        assert result.verdict == "fail" and "│" in result.detail


@pytest.mark.slow
@each_kata
def test_a_thread_lock_is_enough_for_threads_only(kata):
    locked = adapter(kata, around=with_a_lock)
    assert verdict(kata, locked, "threads").verdict == "pass"
    assert verdict(kata, locked, "processes").verdict == "fail"


@pytest.mark.slow
@each_kata
def test_a_lock_on_the_directory_is_enough_for_processes(kata):
    for law in ("safe_between_processes", "opens_beside_another_process"):
        result = verdict(kata, shared(kata), "processes", law)
        assert result.verdict == "pass" and result.examples > 10, result


def test_a_constructor_that_repairs_without_the_lock_fails():
    class Repairing(shared(event_log)):
        def __init__(self, *args):
            super().__init__(*args)
            reference(event_log)(*args)

    result = verdict(event_log, Repairing, "processes", "opens_beside_another_process")
    assert result.verdict == "fail"


def journal_that_refuses_a_duplicate(error):
    class Journal(reference(idempotent_retries)):
        def __init__(self, directory):
            super().__init__(directory)
            self.running, self.lock = {}, threading.Lock()

        def call(self, call_id, *args):
            if self.running.setdefault(call_id, mine := object()) is not mine:
                raise error
            try:
                with self.lock:
                    return super().call(call_id, *args)
            finally:
                del self.running[call_id]

    return Journal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("error", "level", "expected"),
    [(RuntimeError, "all", "pass"), (OSError, "all", "fail"), (OSError, "safety", "pass")],
)
def test_a_duplicate_may_be_in_doubt(error, level, expected):
    journal = journal_that_refuses_a_duplicate(error)
    assert verdict(idempotent_retries, journal, "threads", level=level).verdict == expected


def test_races_that_need_a_missing_method_are_left_out():
    history = adapter(reset, without=["set", "get"], around=with_a_lock)
    result = verdict(reset, history, "threads")
    assert result.verdict == "pass" and set(result.without) == {"set", "get"}
    assert verdict(reset, adapter(reset, without=["set", "get"]), "threads").verdict == "fail"


def test_the_report_says_which_settings_were_checked():
    without = judge(reset, reference(reset), "reads_back_what_was_set")
    assert "Concurrency is not checked" in str(without)
    assert not any("between" in name for name in reset.suite.laws)
    report = judge(reset, reference(reset), "reads_back_what_was_set", concurrency="threads")
    assert "Races checked in reset: threads. Not checked: tasks, processes." in str(report)


def test_a_suite_without_races_refuses_the_option():
    with pytest.raises(UsageError, match="no property about races between threads"):
        rotating_episodes.check(reference(rotating_episodes), concurrency="threads")


def test_processes_need_something_to_share():
    result = verdict(reset, reference(reset), "processes", durable=False)
    assert result.verdict == "cannot_check"
