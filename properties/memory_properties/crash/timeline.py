"""A crash as people read it: each call, its file operations, and what became of each."""

from dataclasses import dataclass
from itertools import groupby

from memory_properties._base.display import printable
from memory_properties.crash.events import Change, Entry, Folder, History, Mark, Sync, Write
from memory_properties.crash.states import Crash
from memory_properties.crash.tears import SECTOR

KILLED, POWER_LOSS = "⚡ killed", "⚡ power loss"
SECTOR_TORN = f"{POWER_LOSS}, in the middle of a {SECTOR}-byte sector"
STILL_THERE = "# the next process can read all that was written, synced or not"
_LONGEST_NAME = 24
_MOST_ALIKE = 3


@dataclass(frozen=True)
class _Row:
    what: str
    line: str
    fate: str


class _Setbacks:
    """Where things went wrong before the crash. Each row asks, so they are looked for once."""

    def __init__(self, history: History) -> None:
        self.last_kill = 0
        self.last_failed_sync: dict[int | None, int] = {}  # By node.
        for at, event in enumerate(history.events):
            if isinstance(event, Sync) and event.failed:
                self.last_failed_sync[event.node] = at
            elif event == Mark("note", KILLED):
                self.last_kill = at


def timeline(crash: Crash) -> list[str]:
    """Operations are listed only for the last call that made any, and where one was unsynced."""
    events, setbacks = crash.history.events, _Setbacks(crash.history)
    calls: list[tuple[str, list[int]]] = [("", [])]
    for at, event in enumerate(events):
        if isinstance(event, Mark) and event.kind == "start":
            calls.append((event.text, []))
        elif isinstance(event, Mark) and event.kind == "ack":
            if event.text:
                calls.append((event.text, []))
            else:
                calls[-1] = (f"{calls[-1][0]}    # returned", calls[-1][1])
        else:
            calls[-1][1].append(at)
    busy = [ops for _, ops in calls if ops]
    lines = []
    for text, ops in calls:
        lines += [text] if text else []
        killed_here = text == KILLED or any(events[at] == Mark("note", KILLED) for at in ops)
        in_full = killed_here or ops in busy[-1:] or crash.unsynced.intersection(ops)
        shown = [at for at in ops if in_full or isinstance(events[at], Mark)]
        lines += _table(crash, setbacks, shown)
    if KILLED in lines and crash.power_loss:
        lines.insert(lines.index(KILLED) + 1, STILL_THERE)
    return [*lines, cause(crash)]


def cause(crash: Crash) -> str:
    if crash.tears_a_sector:
        return SECTOR_TORN
    return POWER_LOSS if crash.power_loss else KILLED


def _table(crash: Crash, setbacks: _Setbacks, ops: list[int]) -> list[str]:
    rows: list[_Row | str] = []
    for _, group in groupby((_row(crash, setbacks, at) for at in ops), _kind):
        alike = list(group)
        if len(alike) > _MOST_ALIKE:
            alike[1:-1] = [f"  … {len(alike) - 2} more like these"]
        rows += alike
    cells = [row for row in rows if isinstance(row, _Row)]
    what = max((len(row.what) for row in cells), default=0)
    line = max((len(row.line) for row in cells), default=0)
    return [
        printable(f"  {row.what:{what}}  {row.line:{line}}  {row.fate}".rstrip())
        if isinstance(row, _Row)
        else row
        for row in rows
    ]


def _kind(row: _Row | str) -> object:
    return (row.what.split()[:2], row.fate) if isinstance(row, _Row) else row


def _row(crash: Crash, setbacks: _Setbacks, at: int) -> _Row | str:
    event = crash.history.events[at]
    if isinstance(event, Mark):
        return event.text if event.text == KILLED else f"  {event.text}"
    path = " → ".join(map(_short, event.path.split(" → ")))
    if isinstance(event, Sync):
        path = "the directory" if path == "." else path
        part = "" if event.span is None else "  that write only"
        return _Row(f"sync     {path}{part}", event.line, "failed" if event.failed else "")
    if isinstance(event, Entry):
        what = f"{'mkdir' if isinstance(event.content, Folder) else event.verb:8} {path}"
    elif isinstance(event, Write):
        what = f"write    {path}  {len(event.data):,} byte{'s' * (len(event.data) != 1)}"
    else:
        what = f"truncate {path}  to {event.size:,} bytes"
    return _Row(what, event.line, _fate(crash, setbacks, at, event))


def _fate(crash: Crash, setbacks: _Setbacks, at: int, event: Change) -> str:
    # A kill takes nothing that the kernel has, so a row above one must not seem to blame it.
    above_a_kill = at < setbacks.last_kill
    if at in crash.torn:
        return f"torn{' by the power loss' * above_a_kill}: {crash.torn[at].description}"
    if at not in crash.lost:
        return "kept, by luck" if at in crash.unsynced else "synced" * crash.power_loss
    if above_a_kill:
        return "never synced: the power loss below takes it"
    if isinstance(event, Entry):
        if event.old and event.new and event.old[0] != event.new[0]:
            return "lost: its new directory was not synced"
        return "lost: its directory was not synced"
    failed = at < setbacks.last_failed_sync.get(event.node, 0)
    return "lost: its sync failed" if failed else "lost: the file was not synced"


def _short(path: str) -> str:
    return path if len(path) <= _LONGEST_NAME else f"{path[:10]}…{path[-10:]}"
