"""Bare `kata` in a real pseudo-terminal, read through a terminal emulator."""

import os
import re
import signal
import subprocess
import sys
import termios
import time
from contextlib import closing, suppress
from pathlib import Path

import pexpect
import pyte
import pytest

from memory_dojo.catalog import find_kata
from memory_dojo.checking.job import Job
from memory_dojo.checking.standby import Standby
from memory_dojo.checking.supervisor import run_check

KATA = find_kata("1")
REFERENCE = KATA.reference.read_text()
FIRST_FAILURE = "episodes_are_cut_to_60_characters"
PATIENCE = 60

#: Says where its worker and sandbox are, in the only way open to it, and then takes its time.
SLOW = f"""import os, time
{REFERENCE}
open(os.path.expanduser("~/{{}}-%d" % os.getpid()), "w").close()
time.sleep(19)
"""


class Terminal:
    def __init__(self, *arguments, size=(24, 80), **environment):
        self.raw = b""
        self._screen = pyte.Screen(*reversed(size))
        self._stream = pyte.ByteStream(self._screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "memory_dojo", *arguments],
            env={**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", **environment},
            dimensions=size,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None

    @property
    def text(self):
        """The screen's words, whatever the line breaks."""
        return " ".join(" ".join(self._screen.display).split())

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, "\n".join(self._screen.display)
            self._read()
        return found

    def sees(self, *phrases):
        self.until(lambda: all(phrase in self.text for phrase in phrases))

    def press(self, keys, *phrases):
        self.child.send(keys)
        self.sees(*phrases)

    def resize(self, rows, columns):
        self._screen.resize(rows, columns)
        self._screen.reset()
        self.child.setwinsize(rows, columns)

    def ends(self):
        self.until(self.child.eof)
        self.child.wait()
        return self.child.exitstatus

    def _read(self):
        with suppress(pexpect.TIMEOUT, pexpect.EOF):
            data = self.child.read_nonblocking(2**16, timeout=0.1)
            self.raw += data
            self._stream.feed(data)


@pytest.fixture
def terminal(newcomer):
    opened = []

    def open_one(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield open_one
    for each in opened:
        each.child.close(force=True)


def save_slow_solution(learner):
    token = os.urandom(6).hex()
    learner.file(1).write_text(SLOW.replace("~/{}", f"~/{token}"))
    return token


def find_worker(screen, token):
    """The process id and the sandbox of the worker that is loading the slow solution."""
    roots = [Path("/dev/shm"), Path(os.environ.get("TMPDIR", "/tmp"))]
    pattern = f"memory-katas-*/home/{token}-*"
    (mark,) = screen.until(lambda: [path for root in roots for path in root.glob(pattern)])
    return int(mark.name.split("-")[1]), mark.parents[1]


def is_cleared_away(worker, sandbox):
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
    return not sandbox.exists()


def test_a_newcomer_goes_from_the_first_failure_to_the_second_kata(newcomer, terminal):
    screen = terminal()
    screen.sees("Made a workspace", "✓ keeps_episodes_in_order", f"✗ {FIRST_FAILURE}", "q quit")
    screen.press("t", "The task")
    screen.press(" " * 9, "How this was tested")
    screen.press("h", "from 100 XP to 70 XP")
    screen.press("n", "Nothing was shown", FIRST_FAILURE)
    screen.press("hy", KATA.hints[FIRST_FAILURE])
    screen.press("n", "not passed yet")

    newcomer.file(1).write_text("class EpisodeLog(:\n")
    screen.sees("line 1: SyntaxError")
    screen.press("h", "Fix the error first")

    # As vim saves, with the file gone for a moment.
    newcomer.file(1).rename(newcomer.file(1).with_name("kata.py~"))
    newcomer.file(1).write_text(REFERENCE.replace("limit < 0", "False"))
    screen.sees("✗ refuses_negative_numbers")
    assert "Hint:" not in screen.text
    screen.press("h", KATA.hints["refuses_negative_numbers"])

    draft = newcomer.file(1).with_name(".kata.py.tmp")
    draft.write_text(REFERENCE)
    draft.replace(newcomer.file(1))
    screen.sees("Passed, for 70 XP", "Press n")
    screen.press("s", "deque(maxlen=capacity)")
    screen.press("n", "Kata 2: preference_overwrite", "✗ ")
    screen.press("l", "✓ 1 rotating_episodes 70 4 hinted")
    screen.press("\x1b[B\r", "Kata 3: reset", "✗ ")
    screen.press("q")
    assert screen.ends() == 0
    assert newcomer.row(1) == (True, 4, 70)
    assert re.search(rb"\x1b\[[0-9;]*31m", screen.raw)


@pytest.mark.slow
def test_a_save_restarts_a_long_check_and_keys_work_during_it(learner, terminal):
    screen = terminal()
    screen.sees(f"✗ {FIRST_FAILURE}")
    worker = find_worker(screen, save_slow_solution(learner))
    screen.until(lambda: re.search(r"Checking \(\d+ s\)", screen.text))
    screen.press("t", "The task", "Checking")
    learner.file(1).write_text("class Other: ...\n")
    screen.sees("does not define EpisodeLog")
    assert is_cleared_away(*worker)
    assert learner.row(1) == (False, 2, 0)  # The check that was cut short is no attempt.


@pytest.mark.parametrize(("keys", "status"), [("\x03\x03", 130), ("q", 0)], ids=["ctrl-c", "q"])
def test_leaving_during_a_check_leaves_nothing_behind(learner, terminal, keys, status):
    learner.file(1).unlink()
    screen = terminal()
    screen.sees("There is no file")
    worker = find_worker(screen, save_slow_solution(learner))
    screen.press(keys)
    assert screen.ends() == status
    assert is_cleared_away(*worker)
    assert b"Traceback" not in screen.raw and b"\x1b[?25h\x1b[?1049l" in screen.raw
    assert termios.tcgetattr(screen.child.child_fd)[3] & termios.ECHO


def test_closing_the_terminal_leaves_nothing_behind(learner, terminal):
    learner.file(1).unlink()
    screen = terminal()
    screen.sees("There is no file")
    worker = find_worker(screen, save_slow_solution(learner))
    screen.child.ptyproc.fileobj.close()
    screen.child.wait()
    assert is_cleared_away(*worker)


@pytest.mark.slow
@pytest.mark.parametrize(
    "environment",
    [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C"}],
    ids=["ascii", "C locale"],
)
def test_a_small_plain_terminal_still_shows_the_failure(learner, terminal, environment):
    learner.file(1).write_text(REFERENCE.replace("limit < 0", "False"))
    screen = terminal(size=(12, 40), NO_COLOR="1", **environment)
    screen.sees("Kata 1", "x refuses_negative_numbers", "ValueError", "q quit")
    screen.resize(30, 100)
    screen.sees("+ keeps_episodes_in_order", "x refuses_negative_numbers")
    screen.press("t", "The task")
    screen.press("l", "key_scoping")
    assert screen.raw.isascii() and b"\\u" not in screen.raw
    assert not re.search(rb"\x1b\[[0-9;]*m", screen.raw)


def test_a_dumb_terminal_gets_no_control_codes(learner, terminal):
    screen = terminal(TERM="dumb")
    screen.sees(FIRST_FAILURE)
    screen.press("q")
    assert screen.ends() == 0 and b"\x1b" not in screen.raw


def test_the_watch_finds_its_place_and_goes_on_without_the_progress_file(learner, terminal):
    learner.db.write_text("damaged")
    learner.solve(1)
    screen = terminal(size=(30, 100))
    screen.sees("Kata 2: preference_overwrite", "✗ ", "Progress was not saved")
    screen.press("hy", "Hint: ")
    screen.press("nn", "Kata 3: reset")
    assert learner.db.read_text() == "damaged"


def test_forget_asks_first_at_a_terminal(learner, terminal):
    learner.kata("solution", 1, "--yes")
    screen = terminal("forget")
    screen.sees("[y/N]")
    screen.press("\r")
    assert screen.ends() == 1 and learner.db.exists()


def test_a_waiting_worker_gives_the_same_report_and_a_dead_one_is_replaced(monkeypatch):
    started = []
    popen = subprocess.Popen

    def noting(*arguments, **options):
        process = popen(*arguments, **options)
        if Job.worker in process.args:
            started.append(process)
        return process

    monkeypatch.setattr(subprocess, "Popen", noting)
    job = Job(KATA.name, str(KATA.starter), seed=1, fail_fast=True)
    with closing(Standby()) as standby:
        standby.prepare(KATA.name)
        warm = run_check(job, start=standby.start)
        assert len(started) == 1
        standby.prepare(KATA.name)
        started[-1].kill()
        started[-1].wait()
        assert run_check(job, start=standby.start) == warm
        standby.prepare(KATA.name)
    assert warm.failures[0].name == FIRST_FAILURE
    assert [process.returncode is not None for process in started] == [True] * 4


def test_kata_check_shows_its_progress_and_tidies_up_on_ctrl_c(learner, terminal):
    token = save_slow_solution(learner)
    screen = terminal("check", "1")
    worker = find_worker(screen, token)
    screen.sees("Checking")
    screen.press("\x03")
    assert screen.ends() == 130
    assert is_cleared_away(*worker) and "Checking" not in screen.text


@pytest.mark.slow
def test_the_track_is_a_key_away_and_answers_a_save(learner, terminal):
    exercise = find_kata("p1")
    screen = terminal()
    screen.sees(FIRST_FAILURE, "p properties")
    screen.press("p", "Exercise p1", "text=''", "0 of 9 passed")
    learner.workspace.solution(exercise).write_bytes(exercise.reference.read_bytes())
    screen.sees("caught 7 of 7", "Passed, for 100 XP")
    screen.press("n", "Exercise p2", "catches_suspect_1")
    screen.press("p", "Kata 1", FIRST_FAILURE)
