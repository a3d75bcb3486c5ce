"""The places where a store's text can be found: its files, its server and its attributes."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from memory_properties._base.calls import Call
from memory_properties._base.display import show
from memory_properties._base.errors import CannotCheck
from memory_properties._engine.example import Example
from memory_properties.canaries import held_by, markers_in, readings, unnamed_files

Place = tuple[str, bytes]  # Its description, and what it holds.

SERVER = "what raw_bytes() returns"


class _Store(Protocol):
    example: Example
    name: str
    directory: Path | None
    instance: Any

    def has(self, method: str) -> bool: ...
    def call(self, method: str, /) -> Any: ...


class Places:
    """One store's places, less what is not its doing: the markers that earlier examples left on a
    server or in a shared folder, and whatever our own callbacks remember."""

    def __init__(self, store: _Store) -> None:
        self._store, self._options = store, store.example.options
        self._leftovers: dict[str, bytes] | None = None
        self._callbacks: list[object] = []

    def note_leftovers(self, args: object) -> None:
        """Look once, just before the store is first given a marker."""
        shares = self._options.remote or self._options.writes_to or self._store.has("raw_bytes")
        if shares and self._leftovers is None and markers_in(args):
            # A stand-in for a server, or a client's buffer, is reached through the attributes.
            held = list(self.held()) if self._options.remote else []
            self._leftovers = dict([*self._shared(), *held])

    def note_callbacks(self, call: Call) -> None:
        self._callbacks += filter(callable, (*call.args, *call.kwargs.values()))

    def stored(self) -> Iterator[Place]:
        """Every name and file that the store keeps, and what its server holds."""
        yield from self.shared()
        if directory := self._store.directory:
            yield from _files(directory, directory)
        for attribute, data in unnamed_files(self._store.instance, ignoring=self._callbacks):
            yield f"a file with no name, open in {self._store.name}.{attribute}", data

    def shared(self) -> Iterator[Place]:
        """The places that outlive an example."""
        if self._options.remote and not self._store.has("raw_bytes"):
            raise CannotCheck(
                "To see what its server holds, the store needs raw_bytes().", "method"
            )
        return self._without_leftovers(self._shared())

    def held(self) -> Iterator[Place]:
        """All the text that the object holds, attribute by attribute."""
        texts: dict[str, list[bytes]] = {}
        for attribute, data in held_by(self._store.instance, ignoring=self._callbacks):
            texts.setdefault(f"{self._store.name}.{attribute}", []).append(data)
        return self._without_leftovers((name, b"\n".join(parts)) for name, parts in texts.items())

    def _shared(self) -> Iterator[Place]:
        if self._store.has("raw_bytes"):
            with self._store.example.unlogged():
                held = self._store.call("raw_bytes")
            yield SERVER, _as_bytes(held)
        for root in map(Path, self._options.writes_to):
            yield from _files(root, root.parent)

    def _without_leftovers(self, places: Iterable[Place]) -> Iterator[Place]:
        """Of a marker that was there before, only further copies count."""
        for place, data in places:
            before = (self._leftovers or {}).get(place, b"")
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
    """A store's thread may remove a folder or a file meanwhile, which `rglob` would not survive."""
    below = (Path(at, it) for at, folders, files in os.walk(root) for it in (*folders, *files))
    for path in [root] if root.is_file() else sorted(below):
        name = str(path.relative_to(named_from))
        yield f"the file name {show(name)}", os.fsencode(name)
        if path.is_file():
            with suppress(FileNotFoundError):
                yield f"the file {show(name)}", path.read_bytes()
