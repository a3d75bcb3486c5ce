"""Where to pause next, given the steps of a run. The levels go from few schedules to many."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from memory_properties.races.calls import other_than
from memory_properties.races.history import Schedule, Step
from memory_properties.races.referee import Run


class Level(NamedTuple):
    """The schedules that `pauses` makes from the runs with one preemption less."""

    preemptions: int
    pauses: Callable[[Run], Iterator[Schedule]]
    #: How much of the budget it may spend.
    share: float
    description: str


def _first_pauses(run: Run, is_fine: bool) -> Iterator[Schedule]:
    actor = run.history.racing[0].actor
    steps = run.history.steps[actor] if actor == "A" or run.race.both_ways else []
    for number, step in enumerate(steps):
        is_covered = step.kind == "released" and _has_more_io(steps[number:])
        if number and step.is_fine == is_fine and not is_covered:
            yield [(actor, number)]


def _has_more_io(steps: list[Step]) -> bool:
    """Whether the call has, at which it can be paused anyway."""
    return any(it.kind == "io" for it in takewhile(lambda it: it.kind != "start", steps))


def _second_pauses(run: Run, likely: bool) -> Iterator[Schedule]:
    """In the actor that got in between. Pairs of steps are many, and the likely ones are few."""
    [(first, paused_at)], steps = run.schedule, run.history.steps
    if run.history.waiting_calls or paused_at >= len(steps[first]):
        return
    ours, theirs = steps[first][paused_at], steps[other_than(first)]
    has_only_lines = all(step.kind not in ("io", "await", "callback") for step in theirs)
    for number, step in enumerate(theirs):
        are_landmarks = step.is_a_landmark and ours.is_a_landmark
        is_likely = are_landmarks or step.kind == "callback" or has_only_lines
        if number and is_likely == likely and not (step.is_fine or ours.is_fine):
            yield [*run.schedule, (other_than(first), number)]


def _pauses_in_a_later_call(run: Run) -> Iterator[Schedule]:
    """If the other had to wait, it may be left with a lock that this one's next call ignores."""
    [(first, paused_at)] = run.schedule
    steps, is_later = run.history.steps[first][paused_at:], False
    if run.history.waiting_calls and steps and steps[0].is_a_landmark and not steps[0].is_fine:
        for number, step in enumerate(steps[1:], paused_at + 1):
            if is_later and step.is_a_landmark and not step.is_fine:
                yield [*run.schedule, (first, number)]
            is_later |= step.kind == "start"


LEVELS = [
    Level(1, partial(_first_pauses, is_fine=False), 1, "schedules with one pause"),
    Level(1, partial(_first_pauses, is_fine=True), 1 / 3, "pauses deep in a library"),
    Level(2, partial(_second_pauses, likely=True), 1 / 3, "likely pairs of pauses"),
    Level(2, _pauses_in_a_later_call, 1 / 6, "second pauses beside a call that has waited"),
    Level(2, partial(_second_pauses, likely=False), 1 / 3, "other pairs"),
]
