"""Checking that text is gone: from the store's files or server, and from the object."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from memory_properties._environment import describe_sqlite
from memory_properties._errors import CannotCheck
from memory_properties._handle import Handle
from memory_properties._machine import Machine
from memory_properties._options import ERASURE_LEVELS
from memory_properties._show import show
from memory_properties.canaries import held_by, marker, markers_in

M = TypeVar("M", bound=Machine[Any])

SERVER = "what raw_bytes() returns"


def expect_gone(m: M, markers: set[str], store_text: Callable[[M, str], None]) -> None:
    """Fail if any of `markers` is left in a file's name or bytes.

    A scan that finds nothing means nothing unless it could have. So `store_text(machine, text)`
    first puts a marker into a second store, where the scan has to see it.
    """
    level = m.options.erasure
    m.trial.tally.notes.append(f'Erasure level "{level}": {ERASURE_LEVELS[level]}.')
    if level == "api" or not markers:
        return
    closed = level == "closed" and not m.options.remote
    if closed and not m.can_reopen and m.trial.law.is_machine:
        return  # It could not go on afterwards.
    if closed:
        m.handle.close()
    for place, data in stored_bytes(m.handle):
        if data.startswith(b"SQLite format 3"):
            m.trial.tally.notes.append(f"This is SQLite {describe_sqlite()}.")
        _expect_none(m, markers & markers_in(data), f"is still in {place}")
    if closed and m.can_reopen:
        m.handle.open()
    prove_visible(m, store_text)


def expect_not_held(m: Machine[Any], markers: set[str]) -> None:
    """Fail if any of `markers` can be reached through the store's attributes."""
    if m.options.erasure == "api":
        m.trial.tally.notes.append(f'Erasure level "api": {ERASURE_LEVELS["api"]}.')
        return
    for attribute, data in held_texts(m.handle):
        _expect_none(m, markers & markers_in(data), f"is still held in {attribute}")


def held_texts(handle: Handle) -> list[tuple[str, bytes]]:
    """All the text that the object holds, attribute by attribute."""
    texts: dict[str, list[bytes]] = {}
    for attribute, data in held_by(handle.instance):
        texts.setdefault(f"{handle.name}.{attribute}", []).append(data)
    return [(attribute, b"\n".join(parts)) for attribute, parts in texts.items()]


def prove_visible(m: M, store_text: Callable[[M, str], None]) -> None:
    memo = m.trial.run.memo
    if "visible" not in memo:
        memo["visible"] = _can_see_a_stored_marker(type(m)(m.trial), store_text)
    if not memo["visible"]:
        raise CannotCheck(
            "Text could not be seen even while it was stored, so not finding it proves nothing. "
            "The scan reads plain text, UTF-16, base64, hex and common compression. For an "
            'encrypted store pass erasure="api"; for one on a server, remote=True and raw_bytes().'
        )


def stored_bytes(handle: Handle) -> Iterator[tuple[str, bytes]]:
    """Every name and file that the store keeps, and what its server holds."""
    if handle.has("raw_bytes"):
        with handle.trial.unlogged():
            held = handle.call("raw_bytes")
        yield SERVER, held if isinstance(held, bytes) else repr(held).encode()
    elif handle.trial.options.remote:
        raise CannotCheck("To see what its server holds, the store needs raw_bytes().", "method")
    for root in filter(None, [handle.directory, *handle.trial.options.writes_to]):
        for path in sorted(Path(root).rglob("*")):
            name = str(path.relative_to(root))
            yield f"the file name {show(name)}", os.fsencode(name)
            if path.is_file():
                yield f"the file {show(name)}", _read(path)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:  # A background thread has just removed it.
        return b""


def _can_see_a_stored_marker(probe: M, store_text: Callable[[M, str], None]) -> bool:
    text = marker(-1)

    def seen() -> bool:
        return any(text in markers_in(data) for _, data in stored_bytes(probe.handle))

    with probe.trial.unlogged():
        try:
            store_text(probe, text)
            if seen():
                return True
            probe.handle.reopen()  # A store may write nothing until it is closed.
            return seen()
        finally:
            probe.handle.finish()


def _expect_none(m: Machine[Any], left: set[str], problem: str) -> None:
    more = f" (and {len(left) - 1} more)" if len(left) > 1 else ""
    m.require(not left, lambda: f"{show(min(left))}{more} {problem}")
