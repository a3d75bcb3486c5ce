"""The recorder for C code and child processes: this process has strace attach to it."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from memory_properties.crash import hooks
from memory_properties.crash.events import CannotRecord, Disk, Event, Fault, Mark, Script
from memory_properties.crash.one_core import one_core
from memory_properties.crash.strace_log import read_calls
from memory_properties.crash.syscalls import MARKER, TRACED, Replay

_PR_SET_PTRACER = 0x59616D61
_LONGEST_WRITE = 16 * 1024 * 1024
_THE_END = Mark("note", "the end of the recording")
REMEDY = (
    "Install strace (on Debian: apt install strace)."
    if sys.platform == "linux"
    else "Run the check on Linux with strace installed, in a container for instance."
)


def installed() -> bool:
    return sys.platform == "linux" and shutil.which("strace") is not None


class Strace:
    """One recording. Afterwards, `unseen` says why `events` cannot be trusted, if so."""

    def __init__(self, folders: Sequence[Path], disk: Disk, fault: Fault | None = None) -> None:
        self.events: list[Event] = []
        self.faults: list[Fault] = []
        self.unseen: str | None = None
        self._fault = fault
        self._labels: list[Mark | str] = []
        self._lock = threading.RLock()
        self._thread = threading.local()
        self._replay = Replay(folders, disk, self._labels)

    def run(self, script: Script) -> None:
        with tempfile.TemporaryDirectory(prefix="strace-") as folder:
            log = Path(folder, "log")
            with one_core(), _attached(log, self._fault), hooks.watching_calls(self._on_call):
                script(self._label)
                self._label(_THE_END)
            self._replay.run(read_calls(log))
        if _THE_END not in self._replay.events:
            raise CannotRecord("strace's log ends early. Is its temporary folder full?")
        self.events = [event for event in self._replay.events if event is not _THE_END]
        self.faults, self.unseen = self._replay.faults(), self._replay.unseen

    def _label(self, label: Mark | str) -> None:
        """Put a mark, or the solution's current line, into the log, by a call that does nothing."""
        with self._lock:
            number = len(self._labels)
            self._labels.append(label)
        os.access(f"{MARKER}{number}", os.F_OK)

    def _on_call(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            line = hooks.solution_line(frame)
            if line != getattr(self._thread, "line", ""):
                self._thread.line = line
                self._label(line)


@contextmanager
def _attached(log: Path, fault: Fault | None) -> Iterator[None]:
    # "?" lets strace pass over calls that this architecture lacks. Of reads, only lengths matter.
    command = ["strace", "-f", "-y", "-xx", "-s", str(_LONGEST_WRITE), "-o", str(log)]
    command += ["-e", "trace=" + ",".join(f"?{name}" for name in TRACED)]
    command += ["-e", "raw=read,readv,preadv2", "-e", "signal=none", "-p", str(os.getpid())]
    if fault:
        command += ["-e", f"inject={fault.call[0]}:error={fault.error}:when={fault.call[1]}"]
    # Under Yama a child may not trace its parent without leave. The leave is for this process
    # and its descendants, so it can be given before strace starts.
    _allow_tracer(os.getpid())
    # strace announces each new thread, long after we have stopped reading, and must not wait.
    ours, theirs = os.pipe()
    os.set_blocking(theirs, False)
    try:
        with open(ours, errors="replace") as said:
            with open(theirs, "wb") as stderr:
                tracer = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=stderr)
            with tracer:
                try:
                    _wait_until_attached(said)
                    yield
                finally:
                    tracer.send_signal(signal.SIGINT)
    finally:
        _allow_tracer(0)


def _wait_until_attached(stderr: Iterable[str]) -> None:
    said = ""
    for said in stderr:
        if " attached" in said:
            return
    raise CannotRecord(
        f"strace could not attach ({said.strip()}). Run the check outside any debugger, "
        "where ptrace is allowed (for Docker: --cap-add SYS_PTRACE)."
    )


def _allow_tracer(pid: int) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PTRACER, *map(ctypes.c_ulong, (pid, 0, 0, 0)))
