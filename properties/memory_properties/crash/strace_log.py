"""Reads the log of `strace -f -y -xx`.

With -xx every string and path is in hex, so commas, quotes and brackets are always syntax.
"""

import os
import re
from binascii import unhexlify
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

_UNFINISHED = " <unfinished ...>"
_DELETED = " (deleted)"
_RESULT = re.compile(r"\) +=  ?(-?\w+|\?)(<[^>]*>)?")
# These take effect before they return: a child runs, or another thread reuses the descriptor.
_ORDERED_BY_START = {"clone", "clone3", "fork", "vfork", "close"}


@dataclass(frozen=True)
class Call:
    thread: int
    name: str
    ordinal: int  # Among this thread's calls of that name, from 1, as `inject` counts them.
    args: list[str]
    result: int  # Negative for an error.
    result_path: str
    injected: bool

    def number(self, position: int) -> int:
        """An integer argument, which may be a descriptor followed by its path, or a pointer's."""
        return int(re.split(r"[<\]]", self.args[position].lstrip("["))[0], 0)

    def text(self, position: int) -> str:
        return os.fsdecode(_unhex(self.args[position].strip('"')))

    def path_of(self, position: int) -> str:
        """The path that strace gives for a descriptor."""
        return _annotation(self.args[position]).removesuffix(_DELETED)

    def is_of_a_deleted_file(self, position: int) -> bool:
        """Some releases of strace say so inside the path, and some after it."""
        arg = self.args[position]
        return arg.endswith(_DELETED.strip()) or _annotation(arg).endswith(_DELETED)

    def data(self) -> bytes:
        """All string arguments, joined: the buffer of a write, or the buffers of a writev."""
        return b"".join(_unhex(arg.split('"')[1]) for arg in self.args if '"' in arg)

    def has(self, *flags: str) -> bool:
        return any(flag in arg for arg in self.args if '"' not in arg for flag in flags)


def read_calls(log: Path) -> list[Call]:
    """The calls that finished, in the order in which they took effect."""
    calls: list[tuple[int, Call]] = []
    begun: dict[str, tuple[int, str]] = {}
    counts: Counter[tuple[str, str]] = Counter()
    with log.open(encoding="ascii", errors="replace") as lines:
        for at, line in enumerate(lines):
            thread, _, text = line.rstrip().partition(" ")
            text, start = text.lstrip(), at
            if text.startswith("<... ") and thread in begun:
                start, head = begun.pop(thread)
                text = head + text.partition(" resumed>")[2]
            if text.endswith(_UNFINISHED):
                begun[thread] = start, text.removesuffix(_UNFINISHED)
                continue
            name, _, rest = text.partition("(")
            result = _RESULT.search(rest, max(0, rest.rfind(")", 0, rest.rfind(" = "))))
            if not result or not name.isidentifier():
                continue
            counts[thread, name] += 1
            call = Call(
                int(thread),
                name,
                counts[thread, name],
                rest[: result.start()].split(", "),
                -1 if result[1] == "?" else int(result[1], 0),
                _annotation(result[2] or "").removesuffix(_DELETED),
                rest.endswith("(INJECTED)"),
            )
            calls.append((start if name in _ORDERED_BY_START else at, call))
    return [call for _, call in sorted(calls, key=lambda pair: pair[0])]


def _annotation(text: str) -> str:
    match = re.search(r"<((?:\\x..)+)", text)
    return os.fsdecode(_unhex(match[1])) if match else ""


def _unhex(text: str) -> bytes:
    # A log holds megabytes of this, and str.replace takes five times as long.
    return unhexlify(text.encode().translate(None, b"\\x"))
