"""Kata 11's races: the log gets every event, and the state is their fold in the log's order."""

from collections.abc import Iterator

from memory_properties.races import OPEN, Race, call

SNAPSHOT_EVERY = 2

ADD_A, ADD_B, ADD_OLD = (call.append({"n": name}) for name in ("a", "b", "old"))
ADD_MUCH = call.append({"n": "much", "text": "x" * 10_000})  # More than one buffer holds.
ADD_BAD = call.append({"reject": "ValueError"}).catching(Exception)
EVENTS, STATE = call.events(), call.state()
BOTH = [EVENTS, STATE]


def races() -> Iterator[Race]:
    # A snapshot falls due with the second of the two, and then with the first.
    yield Race(ADD_A, ADD_B, after=BOTH, both_ways=False)
    yield Race(ADD_A, [ADD_B, EVENTS], before=ADD_OLD, after=BOTH, preemptions=1, both_ways=False)
    yield Race(ADD_A, [EVENTS, STATE, EVENTS], before=ADD_OLD, after=BOTH, preemptions=1)
    yield Race(ADD_MUCH, EVENTS, after=EVENTS, preemptions=1, both_ways=False)
    yield Race(ADD_BAD, ADD_B, before=ADD_OLD, after=BOTH, preemptions=1)
    yield Race(STATE, STATE, before=ADD_OLD, after=BOTH, preemptions=1)
    # An event that is still being written looks like a torn end, which a constructor cuts off.
    yield Race(OPEN, ADD_MUCH, before=ADD_OLD, after=BOTH, preemptions=1)
    yield Race([OPEN, ADD_A], [OPEN, ADD_B], after=BOTH, both_ways=False)
