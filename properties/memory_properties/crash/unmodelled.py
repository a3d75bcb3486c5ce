"""The system calls that can change a file in a way that the model of the disk has no event for.

Comparing the folders at the end would not do: by then the file may have been replaced.
"""

import os
from collections.abc import Callable

from memory_properties.crash.processes import Process
from memory_properties.crash.strace_log import Call

SUSPECTS = [
    *("splice", "io_submit", "io_uring_setup", "io_uring_enter", "ioctl", "mknod", "mknodat"),
    *("setxattr", "lsetxattr", "fsetxattr", "setxattrat"),
    *("mmap", "mprotect", "pkey_mprotect", "madvise"),
    *("mmap2", "truncate64", "ftruncate64", "sendfile64", "_llseek"),  # On 32-bit systems.
]
# An ioctl can clone, exchange or zero a range, so any that is not known to be harmless counts.
_HARMLESS_IOCTLS = ("FIOCLEX", "FIONCLEX", "FIONBIO", "FIONREAD", "FIEMAP", "GET")


class Unmodelled:
    def __init__(self, is_watched: Callable[[str], bool]) -> None:
        self._is_watched = is_watched
        self._shared: dict[range, str] = {}  # The addresses at which a watched file is mapped.

    def doubt(self, call: Call, process: Process) -> str | None:
        """What a successful call did that cannot be replayed, if anything."""
        if call.name.startswith("mmap"):
            return self._map(call)
        if call.name in ("mprotect", "pkey_mprotect", "madvise"):
            return self._unlock(call)
        if call.name.startswith("io_uring"):
            return "it uses io_uring, whose writes no trace shows"
        if _may_change_a_file(call):
            for path in filter(self._is_watched, _files_of(call, process)):
                return f"it calls {call.name} on {os.path.basename(path)}, which is not modelled"
        return None

    def _map(self, call: Call) -> str | None:
        addresses = range(call.result, call.result + call.number(1))
        for reused in self._overlapping(addresses):
            del self._shared[reused]
        if call.has("MAP_SHARED") and self._is_watched(call.path_of(4)):
            name = os.path.basename(call.path_of(4))
            self._shared[addresses] = f"it maps {name} into memory for writing"
            if call.has("PROT_WRITE"):
                return self._shared[addresses]
        return None

    def _unlock(self, call: Call) -> str | None:
        """A mapping that began as read-only can be written after all."""
        if self._shared and call.has("PROT_WRITE", "MADV_REMOVE"):
            for found in self._overlapping(range(call.number(0), call.number(0) + call.number(1))):
                return self._shared[found]
        return None

    def _overlapping(self, addresses: range) -> list[range]:
        return [
            it for it in self._shared if it.start < addresses.stop and addresses.start < it.stop
        ]


def _may_change_a_file(call: Call) -> bool:
    if call.name == "fallocate":  # Its other modes punch, zero, collapse or insert a range.
        return call.args[1] not in ("0", "FALLOC_FL_KEEP_SIZE", "FALLOC_FL_ALLOCATE_RANGE")
    if call.name == "ioctl":
        return not call.has(*_HARMLESS_IOCTLS)
    if "setxattr" in call.name:  # The others hold permissions and labels, not a store's data.
        return b"user." in call.data()
    return call.name in SUSPECTS


def _files_of(call: Call, process: Process) -> list[str]:
    if call.name.startswith(("mknod", "setxattr", "lsetxattr", "truncate")):
        return process.paths(call)[:1]
    if call.name == "ioctl":  # A further descriptor is only the source of a clone.
        return [call.path_of(0)]
    return [call.path_of(position) for position in range(len(call.args))]
