"""Kata 7's races: whoever clears away an expired entry must not take a new one with it."""

from collections.abc import Iterator
from typing import Any

from memory_properties.races import OPEN, Race, Turn, call, notebook
from memory_properties.retention_expiry import HOUR, START


def clock() -> float:
    return START + sum(map(float, notebook.read()))


def let_two_hours_pass(store: Any) -> object:
    notebook.write(str(2 * HOUR))
    return store.advance(2 * HOUR) if hasattr(store, "advance") else None


PUT, PUT_OTHER = call.put("k", "new", 3 * HOUR), call.put("j", "other", 3 * HOUR)
PUT_BRIEFLY = call.put("k", "old", HOUR)
GET, KEYS, PURGE = call.get("k"), call.keys().then(sorted), call.purge()
# B puts it, and so is open by then: only A's opening can find it expired.
EXPIRED = Turn("B", PUT_BRIEFLY), let_two_hours_pass
EVERYTHING = [GET, call.get("j"), KEYS]


def races() -> Iterator[Race]:
    yield Race(PUT, PUT_OTHER, after=EVERYTHING, both_ways=False)
    # A value has to end up with its own deadline.
    yield Race(PUT, PUT_BRIEFLY, after=[GET, let_two_hours_pass, GET], preemptions=1)
    yield Race(PUT, GET, before=PUT_BRIEFLY, after=[let_two_hours_pass, GET], preemptions=1)
    yield Race(KEYS, PUT_OTHER, before=PUT, after=KEYS, preemptions=1)
    # Many stores tidy up as they read, or as they open.
    for tidying in (PURGE, GET, KEYS, OPEN):
        yield Race(tidying, PUT, before=EXPIRED, after=EVERYTHING, preemptions=1)
    yield Race(PURGE, PUT_OTHER, before=EXPIRED, after=EVERYTHING, preemptions=1)
    for same in (PURGE, GET):
        yield Race(same, same, before=(PUT_OTHER, *EXPIRED), after=EVERYTHING, preemptions=1)
    yield Race([OPEN, PUT], [OPEN, PUT_OTHER], after=EVERYTHING, both_ways=False)
