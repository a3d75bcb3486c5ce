"""Whether a law fails for a fault of its own, or for one that another law is there to report.

The answer changes no verdict. It decides what a reader is shown first, and what is folded away.
"""

from collections.abc import Collection
from contextlib import suppress

from memory_properties._base.errors import CannotCheck, FailedAssert, Hung, StoreRaised, Violation
from memory_properties._engine.example import LawProgress
from memory_properties._engine.finder import Finder
from memory_properties._engine.law import ANY_ID, LONG_LIFE, SHARES_NOTHING, STATE_MACHINE, Law
from memory_properties._engine.leftovers import tell_of_leftovers, writes_to_other_stores
from memory_properties._engine.symptoms import symptom

PLAIN_ANSWERS = (type(None), int, float, str, bytes, list, dict)


def trace_back(
    finder: Finder, progress: LawProgress, found: Violation
) -> tuple[Violation, str | None]:
    """The counterexample to show, and the name of the law that it follows from, if there is one."""
    law = progress.law
    if law.setting:  # A learner's races mostly come from one missing lock. A team's need not.
        failed = (it.name for it in finder.so_far.values() if it.verdict == "fail")
        alike = (it for it in failed if finder.laws[it].setting == law.setting)
        return found, next(alike, None) if finder.context.is_a_learners else None
    if law.name in finder.gaps:
        return _with_faults_left_out(finder, progress, found, sorted(finder.switched_off(law)))
    if not finder.context.is_a_learners and _shares_data(finder):
        tell_of_leftovers(found, finder.interface)
        return found, None if law.name == SHARES_NOTHING else SHARES_NOTHING
    if finder.interface.is_bridged and not (law.is_machine or isinstance(found, StoreRaised)):
        return found, None  # All of a back end's faults show in the same one or two reads.
    earlier = _earlier(finder, law)
    # Any law that tries odd ids may be the first to raise on one, but this one is about that.
    for other in earlier[:1] if law.name == ANY_ID else earlier:
        if _has_the_same_symptom(finder, other, progress, found):
            return found, other.name
    suspects = {*(it.name for it in earlier), *progress.relied_on} - {
        law.name,
        *progress.switched_off,
    }
    faults = [it.name for it in finder.specific if it.name in suspects and _fault(finder, it)]
    return _with_faults_left_out(finder, progress, found, faults)


def _with_faults_left_out(
    finder: Finder, progress: LawProgress, found: Violation, faults: list[str]
) -> tuple[Violation, str | None]:
    """Run the law's pins again as if those laws were known gaps. What still fails is its own."""
    if not faults or progress.generating or isinstance(found, Hung):
        return found, None
    law, is_a_write = progress.law, finder.interface.is_a_write
    # Doing without some input or method would hide a law's own fault too. So that is only tried
    # between two wrong answers, where the other law is the simpler.
    simpler = [it for it in _earlier(finder, law) if isinstance(_fault(finder, it), FailedAssert)]
    essential = set.intersection(*(set(it.needs) for it in finder.specific))

    def without(names: Collection[str], shrink_seconds: float = 0) -> Violation | None:
        others = [it for it in simpler if it.name in names and found.allowed]
        plain = finder.awkward_kinds(it.name for it in others) - law.awkward_kinds
        own_needs = ({*it.needs} - essential for it in others)  # Such as `reset`, or `purge`.
        writes = frozenset().union(*(it for it in own_needs if all(map(is_a_write, it))))
        again = LawProgress(law, finder.laws, progress.switched_off.union(names), plain, writes)
        with suppress(CannotCheck):
            return finder.run_pins(again, shrink_seconds)
        return None if writes.intersection(law.needs) else found

    if own := without(faults, finder.shrink_seconds(law)):
        # The first is usually the lesson's, which reads better.
        return found if symptom(own) == symptom(found) else own, None
    enough_alone = (name for name in faults if len(faults) > 1 and not without([name]))
    return found, next(enough_alone, faults[0])


def _shares_data(finder: Finder) -> bool:
    """If so, each example starts with what the last one left, and no other failure can be read."""
    fault = SHARES_NOTHING in finder.laws and _fault(finder, finder.laws[SHARES_NOTHING])
    return bool(fault and writes_to_other_stores(fault, finder.interface))


def _has_the_same_symptom(
    finder: Finder, other: Law, progress: LawProgress, found: Violation
) -> bool:
    """An error from the same line is the same fault. A wrong answer from the same method says
    less. It counts if it is not even Json, if the suite's very first example gets one, or if this
    law covers the other's ground: as the state machine does, or a law that was split."""
    law, fault = progress.law, _fault(finder, other)
    if fault is None or symptom(fault) != symptom(found):
        return False
    if isinstance(found, StoreRaised | Hung) or not isinstance(found.got, PLAIN_ANSWERS):
        return True
    is_basic = other is finder.specific[0] and finder.pinned(other).failed_at_once
    overlaps = law.is_machine or law.name in (SHARES_NOTHING, *other.split_from)
    return (is_basic or overlaps) and bool(found.allowed) and not progress.crash_states


def _fault(finder: Finder, law: Law) -> Violation | None:
    """A law's counterexample, if the reader is going to see it as a failure."""
    known = finder.so_far.get(law.name)
    will_be_seen = known.verdict == "fail" if known else law.name in finder.context.selected
    if law.name in finder.gaps or not will_be_seen:
        return None
    return finder.pinned(law).counterexample


def _earlier(finder: Finder, law: Law) -> list[Law]:
    if law.name == LONG_LIFE and STATE_MACHINE in finder.laws:
        return [*finder.specific, finder.laws[STATE_MACHINE]]
    return finder.specific[: finder.specific.index(law) if law in finder.specific else None]
