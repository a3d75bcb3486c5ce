"""Kata 9's races: a duplicate may wait, or be in doubt, but never has the effect a second time."""

from collections.abc import Iterator
from functools import partial

from memory_properties.authoring import Json
from memory_properties.races import OPEN, Race, call, notebook


def execute(call_id: str, args: dict[str, Json]) -> Json:
    notebook.write(call_id)
    return f"sent {call_id}"


def lookup(call_id: str) -> Json:
    """It tells the truth: a call that is just about to have its effect has not had it."""
    if call_id not in notebook.read():
        raise KeyError(call_id)
    return f"sent {call_id}"


def time_out(call_id: str, args: dict[str, Json]) -> Json:
    raise TimeoutError("the tool was not reached")


def effects_so_far(store: object) -> list[str]:
    return sorted(notebook.read())


SEND, SEND_OTHER = call.call("c1", {}, execute), call.call("c2", {}, execute)
SETTLE = call.call("c1", {}, execute, lookup)
LEAVE_IN_DOUBT = call.call("c1", {}, time_out).catching(Exception)


def races() -> Iterator[Race]:
    duplicates = partial(Race, after=(effects_so_far, SEND), may_raise=RuntimeError)
    yield duplicates(SEND, SEND)
    for other in (SETTLE, call.call("c1", {"to": "bob"}, execute)):
        yield duplicates(SEND, other, preemptions=1)
    yield duplicates(SEND, [SEND, SETTLE], preemptions=1, both_ways=False)
    yield duplicates(SETTLE, SETTLE, before=LEAVE_IN_DOUBT, preemptions=1)
    yield Race(SEND, SEND_OTHER, after=[SEND, SEND_OTHER, effects_so_far], both_ways=False)
    # A constructor that takes every unfinished call for a crashed one lets it run again.
    yield duplicates(SEND, [OPEN, SETTLE], preemptions=1)
    yield duplicates([OPEN, SEND], [OPEN, SEND])
