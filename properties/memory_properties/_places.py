"""The places where a store's text can be found: its files, its server and its attributes."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from memory_properties._errors import CannotCheck
from memory_properties._show import show
from memory_properties.canaries import held_by, markers_in, readings

if TYPE_CHECKING:
    from memory_properties._handle import Handle

Place = tuple[str, bytes]  # Its description, and what it holds.

SERVER = "what raw_bytes() returns"
NEEDS_RAW_BYTES = "To see what its server holds, the store needs raw_bytes()."


def stored_bytes(handle: "Handle") -> Iterator[Place]:
    """Every name and file that the store keeps, and what its server holds."""
    if handle.trial.options.remote and not handle.has("raw_bytes"):
        raise CannotCheck(NEEDS_RAW_BYTES, "method")
    yield from shared_bytes(handle)
    if handle.directory is not None:
        yield from _files(handle.directory, handle.directory)


def shared_bytes(handle: "Handle") -> Iterator[Place]:
    """The places that outlive an example."""
    if handle.has("raw_bytes"):
        with handle.trial.unlogged():
            held = handle.call("raw_bytes")
        yield SERVER, _as_bytes(held)
    for root in map(Path, handle.trial.options.writes_to):
        yield from _files(root, root.parent)


def held_texts(handle: "Handle") -> list[Place]:
    """All the text that the object holds, attribute by attribute."""
    texts: dict[str, list[bytes]] = {}
    for attribute, data in held_by(handle.instance):
        texts.setdefault(f"{handle.name}.{attribute}", []).append(data)
    return [(attribute, b"\n".join(parts)) for attribute, parts in texts.items()]


class Leftovers:
    """Markers that earlier examples left on a server or in a shared folder. They are not this
    store's fault, so only further copies of them count."""

    def __init__(self, handle: "Handle") -> None:
        self._handle = handle
        self._before: dict[str, bytes] | None = None

    def note_before(self, args: object) -> None:
        """Look once, just before the store is first given a marker."""
        handle, options = self._handle, self._handle.trial.options
        shares = options.remote or options.writes_to or handle.has("raw_bytes")
        if shares and self._before is None and markers_in(args):
            # A stand-in for a server, or a client's buffer, is reached through the attributes.
            held = held_texts(handle) if options.remote else []
            self._before = dict([*shared_bytes(handle), *held])

    def taken_out(self, places: Iterable[Place]) -> Iterator[Place]:
        for place, data in places:
            before = (self._before or {}).get(place, b"")
            if before == data:
                continue
            if before and markers_in(before):
                more = (it for it in markers_in(data) if _count(it, data) > _count(it, before))
                data = " ".join(more).encode()
            yield place, data


def _count(marker: str, data: bytes) -> int:
    return sum(text.count(marker.encode()) for text in readings(data))


def _as_bytes(held: object) -> bytes:
    """Bytes are asked for, but rows or a list of values will do."""
    if isinstance(held, bytes | bytearray | memoryview):
        return bytes(held)
    if isinstance(held, Iterable) and not isinstance(held, str):
        return b"\n".join(map(_as_bytes, held.items() if isinstance(held, Mapping) else held))
    return repr(held).encode()


def _files(root: Path, named_from: Path) -> Iterator[Place]:
    for path in [root] if root.is_file() else sorted(root.rglob("*")):
        name = str(path.relative_to(named_from))
        yield f"the file name {show(name)}", os.fsencode(name)
        if path.is_file():
            with suppress(FileNotFoundError):  # A background thread has just removed it.
                yield f"the file {show(name)}", path.read_bytes()
