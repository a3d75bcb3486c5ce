"""Kata 6's races: nobody gets another's answer, loses a write, or undoes a `forget`."""

from collections.abc import Iterator
from dataclasses import replace

from memory_properties.key_scoping import ANN, BOB
from memory_properties.races import OPEN, Race, call

PUT, PUT_BOBS = call.put(ANN, "k", 1), call.put(BOB, "k", 3)
PUT_OTHER = call.put(replace(ANN, device="e"), "j", 2)  # A lock for each device is not enough.
GET, GET_OTHER, GET_BOBS = call.get(ANN, "k"), call.get(ANN, "j"), call.get(BOB, "k")
KEYS, FORGET = call.keys(ANN).then(sorted), call.forget(ANN)
EVERYTHING = [GET, GET_OTHER, GET_BOBS, KEYS]


def races() -> Iterator[Race]:
    yield Race(PUT, PUT_OTHER, after=EVERYTHING, both_ways=False)
    for other in (PUT_BOBS, call.put(ANN, "k", "a longer value")):
        yield Race(PUT, other, after=EVERYTHING, preemptions=1, both_ways=False)
    # A store that keeps the current owner in an attribute mixes up even two readers.
    yield Race(GET, GET_BOBS, before=[PUT, PUT_BOBS], preemptions=1, both_ways=False)
    yield Race(call.put(ANN, "k", 4), GET, before=PUT, after=GET, preemptions=1)
    yield Race(PUT_OTHER, KEYS, before=PUT, after=KEYS, preemptions=1)
    for other in (PUT, PUT_BOBS, KEYS):
        yield Race(FORGET, other, before=[PUT, PUT_OTHER], after=EVERYTHING, preemptions=1)
    # A `forget` that drops the owner's lock leaves B waiting for the old one.
    yield Race([FORGET, PUT], [PUT_OTHER, GET], before=PUT, after=EVERYTHING, both_ways=False)
    yield Race([OPEN, PUT], [OPEN, PUT_BOBS], after=EVERYTHING, both_ways=False)
    yield Race(OPEN, PUT_OTHER, before=PUT, after=EVERYTHING, preemptions=1)
