"""Only a finished run is a verdict."""

import os
import sys
import time

import pytest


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
        ("bytearray(2**33)", "MemoryError"),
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
    for _ in range(100):
        if not os.path.exists(f"/proc/{pid}/cwd"):
            break
        time.sleep(0.05)
    assert not os.path.exists(f"/proc/{pid}/cwd")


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
