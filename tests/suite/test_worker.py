"""Only a finished run is a verdict."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest

from memory_dojo.checking.board import Board
from memory_dojo.checking.job import Job
from memory_dojo.checking.supervisor import run_check
from memory_properties._isolation import leash


def eventually(condition):
    return any(condition() or time.sleep(0.05) for _ in range(400))


def is_running(pid):
    return os.path.exists(f"/proc/{pid}/cwd")


def recording(body):
    return f"""
    import os, signal, subprocess, sys, threading, time
    class EpisodeLog(EpisodeLog):
        def record(self, question):
            {body}
            super().record(question)
    """


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("os._exit(0)", "exit status 0"),
        ("sys.exit(0)", "SystemExit"),
        ("raise KeyboardInterrupt", "signal"),
        ("os.abort()", "signal"),
        ("input()", "EOFError"),
        ("self.record(question)", "RecursionError"),
        ("bytearray(2**62)", "MemoryError"),
    ],
)
def test_leaving_a_call_any_way_but_by_returning_fails(check, body, said):
    report = check("rotating_episodes", recording(body))
    assert (report["status"], report["verdict"]) == (1, "fail")
    detail = report["failed"]["keeps_episodes_in_order"]
    assert "store.record(" in detail
    assert said in detail
    assert "hypothesis" not in detail
    assert "memory_properties" not in detail


@pytest.mark.slow
def test_a_hang_fails_with_the_transcript_and_the_line(check):
    """Even one that swallows every exception and floods the output."""
    spin = """
    def spin():
        while True:
            try: print("x" * 1000); os.write(2, b"y"); time.sleep(0.001)
            except BaseException: pass
    """
    report = check("rotating_episodes", spin + recording("spin()"))
    detail = report["failed"]["keeps_episodes_in_order"]
    assert "store.record(" in detail
    assert "solution.py, line" in detail
    assert "5 seconds" in detail


def test_exiting_while_loading_is_an_error(check):
    report = check("rotating_episodes", "import os; os._exit(0)")
    assert (report["status"], report["verdict"]) == (2, "error")
    assert "does not load" in report["error"]


def test_printing_changes_neither_the_json_nor_the_verdict(check):
    noise = """print('["report", {}]'); os.write(1, b"{"); sys.stdout.buffer.write(b"\\\\xff")"""
    assert check("rotating_episodes", recording(noise))["status"] == 0


def test_a_failure_shows_what_that_example_printed(check):
    report = check("rotating_episodes", recording("print('got \\x1b[2J', question); return"))
    assert "got \\x1b[2J " in report["failed"]["keeps_episodes_in_order"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc")
def test_threads_and_children_do_not_outlive_the_check(check):
    start = "threading.Thread(target=time.sleep, args=[600]).start()"
    child = "subprocess.Popen(['sleep', '600'], stdout=subprocess.DEVNULL)"
    report = check("rotating_episodes", recording(f"{start}; raise ValueError({child}.pid)"))
    pid = int(report["failed"]["keeps_episodes_in_order"].split("ValueError: ")[1].split()[0])
    assert eventually(lambda: not is_running(pid))


SPINS = """
import subprocess, time
def run(*arguments):
    subprocess.Popen(["sleep", "600"])
    time.sleep(600)
class EpisodeLog:
    record = recent = run
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc")
@pytest.mark.parametrize("kata", ["rotating_episodes", "two_session_recall"])
def test_nothing_outlives_a_check_that_is_killed(kata, tmp_path):
    (tmp_path / "solution.py").write_text(SPINS)
    command = ["-m", "memory_dojo", "check", kata, "--solution", tmp_path / "solution.py"]
    environment = {**os.environ, "STARTED_BY": str(tmp_path)}

    def descendants():
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if f"STARTED_BY={tmp_path}\0".encode() in (process / "environ").read_bytes():
                    found.append((process / "comm").read_text().strip())
        return found

    with subprocess.Popen([sys.executable, *command], env=environment) as check:
        assert eventually(lambda: "sleep" in descendants())
        check.kill()
    assert eventually(lambda: not descendants())


def test_address_space_that_is_never_touched_is_not_held_against_a_store(check):
    reserve = """
    import threading
    if threading.active_count() == 1:
        threading.stack_size(64 * 2**20)
        for _ in range(52):
            threading.Thread(target=threading.Event().wait, daemon=True).start()
    """
    assert check("rotating_episodes", reserve)["verdict"] == "pass"


def report_on(extra, folder):
    """Supervised from this process, so that a test can lower a limit."""
    reference = "from memory_reference.rotating_episodes import EpisodeLog\n"
    (folder / "solution.py").write_text(reference + dedent(extra))
    return run_check(Job("rotating_episodes", str(folder / "solution.py")))


HOARD = "import time; hoard = b'x' * 2**28; time.sleep(600)"
IN_A_CHILD = f"subprocess.run([sys.executable, '-c', {HOARD!r}])"


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc")
@pytest.mark.parametrize(
    ("extra", "verdict"),
    [(HOARD, "error"), (recording(HOARD), "fail"), (recording(IN_A_CHILD), "fail")],
)
def test_too_much_memory_is_named_with_a_remedy(extra, verdict, tmp_path, monkeypatch):
    monkeypatch.setattr(leash, "MEMORY_LIMIT", 150 * 2**20)
    report = report_on(extra, tmp_path)
    assert report.verdict == verdict
    assert "GiB of memory" in str(report)
    assert "check() and tests()" in str(report)


@pytest.mark.parametrize("where", ["import slow", recording("import slow")])
def test_a_slow_import_is_an_error_with_a_remedy(where, tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text("import time; time.sleep(600)")
    usual = Board.call_limit.fget
    monkeypatch.setattr(Board, "call_limit", property(lambda board: min(usual(board), 1)))
    report = report_on(where, tmp_path)
    assert report.verdict == "error"
    assert "import slow" in report.error
    assert "-m compileall" in report.error


def test_a_failure_that_does_not_repeat_is_still_a_failure(check):
    once = "sys.calls = getattr(sys, 'calls', 0) + 1; assert sys.calls != 25, 'just this once'"
    report = check("rotating_episodes", recording(once))
    assert "just this once" in "".join(report["failed"].values())


def test_a_seed_means_the_same_after_an_unrelated_edit(check):
    """Hypothesis would otherwise feed the file's own constants back as input."""
    picky = recording("assert question.isascii()")
    plain = check("rotating_episodes", picky)
    edited = check(
        "rotating_episodes", picky + "\n    NOTES = ['/home/learner/notes', 77, __file__]"
    )
    assert plain["failed"]
    assert plain["properties"] == edited["properties"]


def test_the_worker_never_imports_pytest(check):
    assert (
        check("rotating_episodes", recording("assert 'pytest' not in sys.modules"))["status"] == 0
    )
