"""`crash_test`, starting from the example in the docs."""

import os
import re
import runpy
import sys
from functools import partial
from pathlib import Path

import pytest

from crash.support import needs_strace, put
from memory_properties.crash import CannotRecord, CrashFailure, crash_test, shim, strace

PAGE = (Path(__file__).parents[2] / "docs/crash-model.md").read_text(encoding="utf-8")
EXAMPLE, TIMELINE = re.findall(r"```(?:python|text)\n(.*?)```", PAGE, re.DOTALL)
HIDDEN_SYNC = partial(getattr(os.fsync, "__wrapped__", os.fsync))


def run(source, tmp_path):
    (tmp_path / "example.py").write_text(source, encoding="utf-8")
    runpy.run_path(str(tmp_path / "example.py"))


@needs_strace
def test_the_example_fails_as_shown_and_passes_once_mended(tmp_path):
    with pytest.raises(CrashFailure) as failure:
        run(EXAMPLE, tmp_path)
    assert TIMELINE in str(failure.value)
    mend = "    os.fsync(os.open(directory, os.O_RDONLY))\n    promise("
    run(EXAMPLE.replace("    promise(", mend), tmp_path)


def test_the_example_passes_under_the_rules_of_windows(tmp_path):
    run(EXAMPLE.replace("setup=", 'platform="win32", setup='), tmp_path)


def overwrite_with_a_hidden_sync():
    def write(directory, promise):
        with open(directory / "f", "r+b", buffering=0) as file:
            file.write(b"1")
            HIDDEN_SYNC(file)
        promise("done")

    def check(directory, promises):
        return not promises or (directory / "f").read_bytes() == b"1"

    return crash_test(write, check, setup=lambda directory: put(directory / "f", b"0"))


@needs_strace
def test_a_sync_that_bypasses_the_shim_is_no_false_alarm():
    assert overwrite_with_a_hidden_sync().recorder == "strace"


def test_without_strace_a_sync_that_may_have_been_missed_is_no_verdict(monkeypatch):
    monkeypatch.setattr(strace, "installed", lambda: False)
    monkeypatch.setattr(shim, "came_first", lambda: False)
    with pytest.raises(CannotRecord, match=r"shim\.install"):
        overwrite_with_a_hidden_sync()


def test_a_kill_needs_no_strace_to_be_believed(monkeypatch):
    monkeypatch.setattr(strace, "installed", lambda: False)
    with pytest.raises(CrashFailure, match="killed\n  check returned False"):
        crash_test(
            lambda d, _: (d / "f").write_text("new"),
            lambda d, _: (d / "f").read_text() != "",
            setup=lambda d: (d / "f").write_text("old"),
        )


def test_nothing_stays_patched_even_after_an_error():
    def write(directory, promise):
        raise LookupError

    before = os.fsync, os.fdatasync, sys.getprofile()
    with pytest.raises(LookupError):
        crash_test(write, lambda directory, promises: None)
    assert (os.fsync, os.fdatasync, sys.getprofile()) == before


def test_what_would_check_nothing_is_refused():
    async def never_awaited(directory, promises):
        raise AssertionError

    with pytest.raises(CannotRecord, match="changed nothing"):
        crash_test(lambda directory, promise: None, never_awaited)
    with pytest.raises(TypeError, match=r"asyncio\.run"):
        crash_test(lambda directory, promise: put(directory / "f", b"x"), never_awaited)
    with pytest.raises(ValueError, match="win32"):
        crash_test(never_awaited, never_awaited, platform="windows")
