"""Finding what a store has let out: into a log, onto the terminal or into a file."""

import io
import logging
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
    suppress,
)

from memory_properties._base.display import show
from memory_properties._base.errors import Violation
from memory_properties._engine.asserts import claims
from memory_properties._engine.example import current_example
from memory_properties._engine.plain_store import machine_of
from memory_properties._isolation.hooks import patched
from memory_properties._isolation.threads import works_for_a_store
from memory_properties.canaries import readings

Sighting = tuple[str, bytes]  # How the text got out, as the end of a sentence, and the text.

FRAGMENT = 8


def expect_no_fragment(markers: set[str], sightings: Iterable[Sighting]) -> None:
    """A secret cut in half is still a leak, so any 8 characters in a row count."""
    wanted = {piece.encode(): marker for marker in sorted(markers) for piece in fragments(marker)}
    claims.held(True)
    for how, data in sightings:
        text = b"\n".join(readings(data))
        for piece, marker in wanted.items():
            if piece in text:
                part = "" if marker.encode() in text else "part of "
                raise Violation(f"{part}{show(marker)} {how}")


def files_written(store: object) -> list[str]:
    """Close the store, and give each path that it has written to, the deepest first."""
    m = machine_of(store)
    m.guarded.finish()
    written = [*m.guarded.policy.written, *map(str, m.example.sandbox.litter())]
    return sorted(written, key=len, reverse=True)


def fragments(marker: str) -> list[str]:
    return [marker[start : start + FRAGMENT] for start in range(len(marker) - FRAGMENT + 1)]


@contextmanager
def overheard() -> Iterator[list[Sighting]]:
    """Gather all that is printed, logged at any level, or warned about, until the block ends."""
    folder = current_example().sandbox.root  # Not one of those that are being recorded.
    sightings: list[Sighting] = []
    printed = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", write_through=True)
    with ExitStack() as stack:
        direct = stack.enter_context(open(folder / "printed", "w+b"))
        for descriptor in (1, 2):
            stack.enter_context(_redirected(descriptor, direct.fileno()))
        stack.enter_context(redirect_stdout(printed))
        stack.enter_context(redirect_stderr(printed))
        stack.enter_context(_every_log_record(sightings))
        warned = stack.enter_context(warnings.catch_warnings(record=True))
        warnings.simplefilter("always")
        yield sightings
        for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
            stream.flush()
        direct.seek(0)
        sightings.append(("was printed", printed.buffer.getvalue() + direct.read()))
        sightings += [("was in a warning", str(it.message).encode()) for it in warned]


@contextmanager
def _redirected(descriptor: int, target: int) -> Iterator[None]:
    saved = os.dup(descriptor)
    os.dup2(target, descriptor)
    try:
        yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


def _every_log_record(sightings: list[Sighting]) -> AbstractContextManager[None]:
    """A debug line that is switched off today leaks on the day that someone switches it on."""
    is_enabled, usual_handle = logging.Logger.isEnabledFor, logging.Logger.handle

    def handle(logger: logging.Logger, record: logging.LogRecord) -> None:
        text = repr(vars(record))
        with suppress(Exception):  # logging itself survives a message that does not format.
            text += logging.Formatter().format(record)
        sightings.append((f"was logged, at {record.filename}:{record.lineno}", text.encode()))
        if not works_for_a_store() and is_enabled(logger, record.levelno):
            usual_handle(logger, record)  # The rest of the program keeps its log.

    return patched(logging.Logger, isEnabledFor=lambda logger, level: True, handle=handle)
