"""Kata 3's races: no write is lost, and none brings back what a reset has removed."""

from collections.abc import Iterator

from memory_properties.races import OPEN, Race, call

SET_A, SET_B, SET_OLD = call.set("a", "1"), call.set("b", "2"), call.set("old", "0")
SAY_A, SAY_B, SAY_OLD = call.record("a"), call.record("b"), call.record("old")
GET_A, GET_B, GET_OLD = call.get("a"), call.get("b"), call.get("old")
RECENT, RESET = call.recent(), call.reset()
SOME_OF_EACH, EVERYTHING = [SET_OLD, SAY_OLD], [GET_A, GET_B, GET_OLD, RECENT]


def races() -> Iterator[Race]:
    yield Race(SAY_A, SAY_B, after=RECENT, both_ways=False)
    yield Race(SAY_A, [SAY_B, RECENT], before=[SAY_OLD] * 5, after=RECENT, preemptions=1)
    yield Race(SET_A, SET_B, after=[GET_A, GET_B], both_ways=False)
    yield Race(SET_A, call.set("a", "2"), after=GET_A, preemptions=1, both_ways=False)
    yield Race(SET_A, SAY_B, after=EVERYTHING, preemptions=1)
    # Each alone too, for a store that has only one half of the methods.
    for old, write, read in ((SAY_OLD, SAY_A, RECENT), (SET_OLD, SET_A, GET_OLD)):
        yield Race(write, RESET, before=old, after=EVERYTHING, preemptions=1)
        yield Race(write, read, before=old, after=EVERYTHING, preemptions=1)
        yield Race(read, RESET, before=old, after=EVERYTHING, preemptions=1)
        yield Race(OPEN, write, before=old, after=EVERYTHING, preemptions=1)
    yield Race(RESET, [GET_OLD, RECENT, GET_OLD], before=SOME_OF_EACH, preemptions=1)
    yield Race([RESET, SET_A], SET_B, after=[GET_A, GET_B])  # It may remove the lock too.
    yield Race([OPEN, SAY_A], [OPEN, SAY_B], after=RECENT, both_ways=False)
    yield Race([OPEN, SET_A], [OPEN, SET_B], after=EVERYTHING, preemptions=1, both_ways=False)
