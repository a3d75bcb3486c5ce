"""Orders the points of a long history, so that the first few of them are a fair sample.

A long script repeats itself, and its bugs are where it does not: the one promise with no sync
before it, the one compaction. So points are sorted into kinds by what goes on around them, and
the kinds take turns, however rare or common each is.
"""

from collections import deque
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from memory_properties.crash.events import Event, Mark, verb_of
from memory_properties.crash.states import ALL_SUBSETS_UP_TO

LOOK_BACK = 4


class _Kind(NamedTuple):
    #: Whether something was unsynced at the last promise, as it is when a sync is missing.
    after_a_rash_promise: bool
    verbs: tuple[object, ...]
    waiting: int


def most_telling_first(events: Sequence[Event], waiting: Sequence[int]) -> list[int]:
    """Every point, beginning with the end. `waiting` counts the unsynced operations at each."""
    kinds: dict[_Kind, list[int]] = {}
    recent: deque[object] = deque(maxlen=LOOK_BACK)  # A run of equal verbs counts as one.
    rash = False
    for at, event in enumerate(events):
        verb = verb_of(event)
        kind = _Kind(rash, (*recent, verb), min(waiting[at], ALL_SUBSETS_UP_TO + 1))
        kinds.setdefault(kind, []).append(at)
        if not recent or recent[-1] != verb:
            recent.append(verb)
        if isinstance(event, Mark):
            rash = waiting[at] > 0
    order = sorted(kinds, key=lambda kind: (not kind.after_a_rash_promise, len(kinds[kind])))
    turns = zip_longest(*(_ever_finer(kinds[kind]) for kind in order))
    return [len(events), *(at for turn in turns for at in turn if at is not None)]


def _ever_finer(points: list[int]) -> list[int]:
    """The last, then one near the middle, then the quarters, and so on."""
    # Counting with the binary digits reversed gives 0, 4, 2, 6, 1, 5, 3, 7.
    order = sorted(range(len(points)), key=lambda n: f"{n:b}"[::-1])
    return [points[-1 - n] for n in order]
