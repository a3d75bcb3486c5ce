"""What the kernel knows about traced processes, and strace does not repeat on every line."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from memory_properties.crash.strace_log import Call


@dataclass
class OpenFile:
    """Shared by duplicated and inherited descriptors, as its position is."""

    node: int
    position: int = 0
    appends: bool = False
    syncs: bool = False


@dataclass
class Process:
    cwd: str
    files: dict[int, OpenFile] = field(default_factory=dict)

    def child(self, call: Call) -> "Process":
        return self if call.has("CLONE_FILES") else Process(self.cwd, dict(self.files))

    def follow(self, call: Call) -> None:
        """Keep up with a successful call that changes no file."""
        if call.name == "chdir":
            self.cwd = os.path.join(self.cwd, call.text(0))
        elif call.name == "fchdir":
            self.cwd = call.path_of(0)
        elif call.name == "close":
            self.files.pop(call.number(0), None)
        elif call.name.startswith("dup") or call.has("F_DUPFD"):
            if file := self.files.get(call.number(0)):
                self.files[call.result] = file
            else:
                self.files.pop(call.result, None)
        elif file := self.files.get(call.number(0)):
            if call.name == "lseek":
                file.position = call.result
            elif call.name in ("read", "readv") or (
                call.name == "preadv2" and call.number(3) in (-1, 2**64 - 1)
            ):
                file.position += call.result
            elif call.has("F_SETFL"):
                file.appends = call.has("O_APPEND")

    def paths(self, call: Call) -> list[str]:
        """Each path argument, made absolute. A descriptor just before one is its folder."""
        found = []
        for at, arg in enumerate(call.args):
            if arg.startswith('"') and "\0" not in call.text(at):  # With one, it is some data.
                folder = (at and call.path_of(at - 1)) or self.cwd
                parent, name = os.path.split(os.path.join(folder, call.text(at)).rstrip("/"))
                resolved = parent if parent.startswith("/proc/") else os.path.realpath(parent)
                found.append(os.path.join(resolved, name))
        return found


def already_open(prefixes: tuple[str, ...]) -> list[tuple[int, str, int, int]]:
    """The descriptor, path, position and flags of what this process has open in some folders."""
    found = []
    for name in os.listdir("/proc/self/fd"):
        with suppress(FileNotFoundError):
            path = os.readlink(f"/proc/self/fd/{name}")
            if (path + "/").startswith(prefixes):
                _, position, _, flags, *_ = Path(f"/proc/self/fdinfo/{name}").read_text().split()
                found.append((int(name), path, int(position), int(flags, 8)))
    return found
