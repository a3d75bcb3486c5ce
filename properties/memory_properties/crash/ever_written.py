"""Everything that a script ever put in a file, including files that it deleted again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from memory_properties.crash.events import CannotRecord, Entry, History, Symlink, Truncate, Write
from memory_properties.crash.folders import read_disk
from memory_properties.crash.recorder import Recorder


@dataclass(frozen=True)
class Version:
    """What one file held at some moment."""

    path: str  # Relative to its watched folder.
    data: bytes
    line: str = ""  # The solution's line that last wrote to it, such as "kata.py:14".


@dataclass(frozen=True)
class Written:
    names: frozenset[str]  # Of every file and folder, and the target of every symbolic link.
    versions: tuple[Version, ...]  # Each file as it was before any bytes were lost, and at the end.
    unseen: str | None  # If set, the reason and remedy: what is here is true, but may not be all.


def ever_written(
    script: Callable[[], object], folders: Sequence[Path], recorder: Recorder | None = None
) -> Written:
    """Run `script` and watch `folders`, which must exist and must not lie inside one another.

    If the script turns out to need strace, the folders are put back as they were and it is run
    again. Passing the same `recorder` each time saves that first attempt. Its errors propagate.
    """
    roots = [folder.resolve() for folder in folders]
    start = read_disk(roots)
    try:
        history, unseen = (recorder or Recorder()).watch(lambda mark: script(), roots, start)
    except CannotRecord as error:
        history, unseen = History(start), str(error)

    disk, end = start.copy(), read_disk(roots)
    names = {name for _, name in end.entries}
    versions: list[Version] = []
    latest: dict[int, Version] = {}
    for event in history.events:
        if isinstance(event, Entry):
            names |= {name for _, name in event.names}
            if isinstance(event.content, Symlink):
                names.add(event.content.target)
        elif isinstance(event, Write | Truncate) and event.node in latest:
            first_changed = event.offset if isinstance(event, Write) else event.size
            if first_changed < len(disk.data(event.node)):
                versions.append(latest.pop(event.node))
        disk.apply(event)
        if isinstance(event, Write):
            latest[event.node] = Version(event.path, disk.data(event.node), event.line)
    versions += latest.values()
    for root in range(len(roots)):
        versions += [Version(path, end.data(node)) for path, node in end.walk(root)]
    distinct = {version.data: version for version in reversed(versions) if version.data}
    return Written(frozenset(names), tuple(reversed(distinct.values())), unseen)
