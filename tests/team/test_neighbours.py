"""A check shares a team's process with other threads, other checks and a caller's own errors."""

import asyncio
import itertools
import logging
import multiprocessing
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Listener

import pytest

from memory_properties import refused_fields, reset, rotating_episodes
from memory_reference.refused_fields import Notebook
from memory_reference.reset import SessionMemory
from memory_reference.rotating_episodes import EpisodeLog

pytestmark = pytest.mark.slow

QUICK = {"profile": "quick", "seed": 0}


@pytest.mark.parametrize("error", [ImportError, ConnectionError])
def test_the_error_that_a_caller_is_handling_changes_no_verdict(error):
    class Broken(EpisodeLog):
        def recent(self, limit=None):
            raise KeyError

    def reports():
        return [rotating_episodes.check(it, **QUICK).to_dict() for it in (EpisodeLog, Broken)]

    try:
        raise error
    except error:
        inside = reports()
    assert [report["verdict"] for report in inside] == ["pass", "fail"]
    assert inside == reports()


@contextmanager
def neighbour(work):
    """Gives a function that has `work` done on a thread which is older than the check."""
    asked, done, results = threading.Semaphore(0), threading.Semaphore(0), []

    def serve():
        while asked.acquire() and not over:
            try:
                results.append(work())
            except BaseException as error:
                results.append(error)
            done.release()

    def meanwhile():
        asked.release()
        done.acquire()

    over = False
    threading.Thread(target=serve, daemon=True).start()
    yield meanwhile, results
    over = True
    asked.release()


def test_an_unrelated_thread_keeps_its_files_its_temporary_folder_and_its_life(tmp_path):
    usual = tempfile.gettempdir()

    def heartbeat():
        (tmp_path / "heartbeat").write_text("alive")
        return tempfile.gettempdir()

    with neighbour(heartbeat) as (meanwhile, results):

        class Store(SessionMemory):
            def reset(self):
                meanwhile()
                super().reset()

        assert reset.check(Store, **QUICK).verdict == "pass"
    assert set(results) == {usual}


def test_an_unrelated_thread_keeps_its_clock():
    with neighbour(lambda: time.perf_counter_ns()) as (meanwhile, results):

        class Store(EpisodeLog):
            def record(self, question):
                meanwhile()
                super().record(question)

        assert rotating_episodes.check(Store, **QUICK).verdict == "pass"
    assert len(set(results)) == len(results) > 0


def test_an_unrelated_thread_keeps_its_log(caplog):
    with neighbour(lambda: logging.getLogger("host").warning("alive")) as (meanwhile, results):

        class Store(Notebook):
            def records(self):
                meanwhile()
                return super().records()

        assert refused_fields.check(Store, **QUICK).verdict == "pass"
    assert caplog.messages == ["alive"] * len(results)


def in_a_new_thread(work, pool):
    def quietly():
        with ThreadPoolExecutor(1) as inner:
            inner.submit(work)

    thread = threading.Thread(target=quietly)
    thread.start()
    thread.join()


def in_an_older_pool(work, pool):
    pool.submit(work).exception()


def in_a_task(work, pool):
    return asyncio.to_thread(work)


@pytest.mark.parametrize("elsewhere", [in_a_new_thread, in_an_older_pool, in_a_task])
def test_the_stores_own_threads_are_still_guarded(elsewhere, tmp_path):
    (tmp_path / "notes").write_text("precious")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()

        class Careless(SessionMemory):
            def reset(self):
                super().reset()
                return elsewhere((tmp_path / "notes").unlink, pool)

        report = reset.check(Careless, **QUICK)
    assert [result.name for result in report.failures] == ["stays_inside_its_directory"]
    assert (tmp_path / "notes").exists()


def test_two_checks_at_once_each_get_their_own_verdict():
    def check(seed):
        return reset.check(SessionMemory, profile="quick", seed=seed).to_dict()

    usual = tempfile.gettempdir(), time.time
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(check, [0, 1]))
    assert [report["verdict"] for report in together] == ["pass", "pass"]
    assert together[0] == check(0)
    assert (tempfile.gettempdir(), time.time) == usual


def test_multiprocessing_may_keep_its_shared_memory_and_sockets():
    class Store(SessionMemory):
        def __init__(self, directory):
            super().__init__(directory)
            self.calls = multiprocessing.Value("i", 0)
            Listener().close()

    assert reset.check(Store, **QUICK).verdict == "pass"
    Listener().close()  # Its folder has not gone with the sandbox.


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_a_stores_own_thread_may_be_busy_with_files_while_it_is_looked_at(restless_threads):
    class Busy(SessionMemory):
        def __init__(self, directory):
            super().__init__(directory)
            self.closing = threading.Event()
            self.janitor = threading.Thread(target=self.tidy, args=[directory])
            self.janitor.start()

        def tidy(self, directory):
            for length in itertools.cycle(range(1, 40)):
                (directory / ("x" * length)).mkdir()
                (directory / ("x" * length)).rmdir()
                if self.closing.is_set():
                    return

        def close(self):
            self.closing.set()
            self.janitor.join()

    report = reset.check(Busy, erasure="open", **QUICK)
    assert report.verdict == "pass", str(report)
