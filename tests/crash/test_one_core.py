"""A recording under strace keeps to one core, and gives the others back."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from crash.support import needs_strace, put, record

pytestmark = needs_strace


def cores():
    return os.sched_getaffinity(0)


def test_threads_get_their_cores_back_even_after_an_error():
    usual, during = cores(), []

    def write(directory, mark):
        during.append(pool.submit(cores).result())
        raise LookupError

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(LookupError):
            record(write, "strace")
        assert len(during[0]) == 1
        assert pool.submit(cores).result() == cores() == usual


def test_a_refusal_does_not_stop_the_recording(monkeypatch):
    def refuse(thread, cores):
        raise PermissionError

    monkeypatch.setattr(os, "sched_setaffinity", refuse)
    history, real = record(lambda directory, mark: put(directory / "f", b"x"), "strace")
    assert history.live().files() == real.files() == {"f": b"x"}
