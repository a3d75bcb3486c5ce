"""A hold on a process that runs a solution, and on all that it starts."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

MEMORY_LIMIT = 2 * 2**30
TOO_MUCH_MEMORY = f"used more than {MEMORY_LIMIT >> 30} GiB of memory"

if sys.platform == "win32":
    import ctypes
    import struct

    _KERNEL = ctypes.WinDLL("kernel32")
    _KERNEL.CreateJobObjectW.restype = _KERNEL.OpenProcess.restype = ctypes.c_void_p
    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x101

    class _Group:
        """A job object, whose processes Windows ends when our handle to it is closed."""

        def __init__(self, pid: int) -> None:
            self._job = ctypes.c_void_p(_KERNEL.CreateJobObjectW(None, None))
            size = 144 if sys.maxsize > 2**32 else 112
            limits = struct.pack("16xI", _KILL_ON_CLOSE).ljust(size, b"\0")
            _KERNEL.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, size)
            process = ctypes.c_void_p(_KERNEL.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _KERNEL.AssignProcessToJobObject(self._job, process)
            _KERNEL.CloseHandle(process)

        def kill(self) -> None:
            _KERNEL.CloseHandle(self._job)

else:

    class _Group:
        """A process group, and a shell that kills it when the pipe from us is closed."""

        def __init__(self, pid: int) -> None:
            self._pid = pid
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", f"read _; kill -s KILL -- -{pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Out of reach of the signal that ends us.
            )

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
            with self._watcher:
                self._watcher.kill()


class Leash(_Group):
    """The processes end with `kill`, or else with this one, even if that is by SIGKILL.

    `pid` must lead a session of its own.
    """

    def __init__(self, pid: int) -> None:
        super().__init__(pid)
        self._leader = pid

    def uses_too_much_memory(self) -> bool:
        """On Linux only. What is resident counts, since threads and libraries reserve far more."""
        if sys.platform == "linux":
            with suppress(OSError):  # There may be no /proc.
                pids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
                return any(_resident(pid, self._leader) > MEMORY_LIMIT for pid in pids)
        return False


if sys.platform == "linux":

    def _resident(pid: int, session: int) -> int:
        """The bytes of its own that a process has in memory, or 0 if it is in another session."""
        with suppress(OSError):  # It has ended.
            if os.getsid(pid) == session:
                _, resident, shared, *_ = Path(f"/proc/{pid}/statm").read_bytes().split()
                return (int(resident) - int(shared)) * os.sysconf("SC_PAGESIZE")
        return 0
