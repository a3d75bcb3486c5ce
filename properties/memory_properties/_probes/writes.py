"""Checking that text never reached a file, however briefly."""

import os
import re
from collections.abc import Callable
from typing import Any, TypeVar

from memory_properties._base.display import show
from memory_properties._base.errors import CannotCheck
from memory_properties._engine.machine import Machine
from memory_properties._probes.erasure import prove_visible
from memory_properties._probes.leaks import Sighting, expect_no_fragment
from memory_properties.crash.ever_written import ever_written
from memory_properties.crash.recorder import Recorder

M = TypeVar("M", bound=Machine[Any])

_UNNAMED = re.compile(r"(^|/)#\d+$")  # As Linux calls one that was opened with O_TMPFILE.


def expect_never_written(
    m: M, script: Callable[[M], set[str]], stored_by: Callable[[M, str], None]
) -> None:
    """Run `script` on a new machine while all writes are recorded, through to `close()`.

    It returns the markers that must be in none of them. It may be run twice, because sqlite3
    and other C code need another recorder. `stored_by` is as for `expect_gone`.
    """
    example = m.example
    directory = example.new_directory()
    forbidden: set[str] = set()
    sightings: list[Sighting] = []

    def run() -> None:
        example.rewind()
        machine = type(m)(example)
        machine.directory = directory
        forbidden.update(script(machine))
        # These are not recorded, since recording may put a folder back as it was.
        shared = machine.guarded.places.shared()
        sightings.extend((f"is in {where}", it) for where, it in shared)
        machine.guarded.finish()

    folders = [directory, *example.sandbox.scratch]
    written = ever_written(run, folders, example.context.memo.setdefault("recorder", Recorder()))
    sightings += [(f"was in the file name {show(it)}", os.fsencode(it)) for it in written.names]
    for version in written.versions:
        line = f", at {version.line}" if version.line else ""
        place = "a file with no name" if _UNNAMED.search(version.path) else show(version.path)
        sightings.append((f"was written to {place}{line}", version.data))
    if m.options.writes_to:
        m.note("In writes_to folders, only what is left after the calls is seen.")
    expect_no_fragment(forbidden, sightings)
    if m.options.remote:
        m.note("On a server, only what it holds after the calls is seen.")
    if written.unseen:
        raise CannotCheck(written.unseen, "platform")
    if m.options.erasure == "api":  # What was seen still counts, but the store may be unreadable.
        m.note('With erasure="api", a leak into unreadable files is not seen.')
    else:
        prove_visible(m, stored_by)
