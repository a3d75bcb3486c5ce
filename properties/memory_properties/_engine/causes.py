"""Whether a law fails for a fault of its own, or for one that another law is there to report.

The answer changes no verdict. It decides what a reader is shown first, and what is folded away.
"""

import re
from collections.abc import Collection
from contextlib import suppress

from memory_properties._base.errors import CannotCheck, FailedAssert, Hung, StoreRaised, Violation
from memory_properties._engine.example import LawProgress
from memory_properties._engine.finder import Finder
from memory_properties._engine.law import ANY_ID, SHARES_NOTHING, Law
from memory_properties._engine.leftovers import tell_of_leftovers, writes_to_other_stores


def trace_back(
    finder: Finder, progress: LawProgress, found: Violation
) -> tuple[Violation, str | None]:
    """The counterexample to show, and the name of the law that it follows from, if there is one."""
    law = progress.law
    if law.name in finder.gaps:
        return _with_faults_left_out(finder, progress, found, sorted(finder.switched_off(law)))
    if not finder.context.is_a_learners and _shares_data(finder):
        tell_of_leftovers(found, finder.interface)
        return found, None if law.name == SHARES_NOTHING else SHARES_NOTHING
    earlier = _earlier(finder, law)
    # Any law that tries odd ids may be the first to raise on one, but this one is about that.
    for other in earlier[:1] if law.name == ANY_ID else earlier:
        if _has_the_same_symptom(finder, other, progress, found):
            return found, other.name
    later = [it for it in finder.specific if it.name in progress.relied_on and it is not law]
    suspects = dict.fromkeys(it.name for it in [*earlier, *later] if _fault(finder, it))
    faults = [name for name in suspects if name not in progress.switched_off]
    return _with_faults_left_out(finder, progress, found, faults)


def _with_faults_left_out(
    finder: Finder, progress: LawProgress, found: Violation, faults: list[str]
) -> tuple[Violation, str | None]:
    """Run the law's pins again as if those laws were known gaps. What still fails is its own."""
    if not faults or progress.generating or isinstance(found, Hung):
        return found, None
    law = progress.law
    # Plain input would hide a law's own fault too, so only a simpler law's wrong answer earns it.
    confusions = {
        it.name for it in _earlier(finder, law) if isinstance(_fault(finder, it), FailedAssert)
    }

    def without(names: Collection[str], shrink_seconds: float = 0) -> Violation | None:
        plain = finder.awkward_kinds(confusions.intersection(names)) - law.awkward_kinds
        again = LawProgress(law, finder.laws, progress.switched_off.union(names), plain)
        with suppress(CannotCheck):
            return finder.run_pins(again, shrink_seconds)
        return found

    if own := without(faults, finder.shrink_seconds(law)):
        # The first is usually the lesson's, which reads better.
        return found if _symptom(own) == _symptom(found) else own, None
    enough_alone = (name for name in faults if len(faults) > 1 and not without([name]))
    return found, next(enough_alone, faults[0])


def _shares_data(finder: Finder) -> bool:
    """If so, each example starts with what the last one left, and no other failure can be read."""
    fault = SHARES_NOTHING in finder.laws and _fault(finder, finder.laws[SHARES_NOTHING])
    return bool(fault and writes_to_other_stores(fault, finder.interface))


def _has_the_same_symptom(
    finder: Finder, other: Law, progress: LawProgress, found: Violation
) -> bool:
    """An error from the same line is the same fault. A wrong answer from the same method is only
    if the very first example of the suite gets one, and no crash has a part in it."""
    fault = _fault(finder, other)
    if fault is None or _symptom(fault) != _symptom(found):
        return False
    is_basic = other is finder.specific[0] and finder.pinned(other).failed_at_once
    is_an_answer = bool(found.allowed) and progress.crash_states is None
    return isinstance(found, StoreRaised | Hung) or (is_basic and is_an_answer)


def _symptom(violation: Violation) -> object:
    method = violation.calls[-1].method if violation.calls else None
    if not isinstance(violation, StoreRaised):
        return type(violation), method, type(violation.got)
    innermost_line = re.findall(r"^.*, line \d+:", violation.problem, re.MULTILINE)[-1:]
    opening_words = re.split("[^A-Za-z ]", str(violation.error))[0]
    return type(violation.error).__name__, opening_words, innermost_line or method


def _fault(finder: Finder, law: Law) -> Violation | None:
    """A law's counterexample, if the reader is going to see it as a failure."""
    known = finder.so_far.get(law.name)
    will_be_seen = known.verdict == "fail" if known else law.name in finder.context.selected
    if law.name in finder.gaps or not will_be_seen:
        return None
    return finder.pinned(law).counterexample


def _earlier(finder: Finder, law: Law) -> list[Law]:
    return finder.specific[: finder.specific.index(law) if law in finder.specific else None]
