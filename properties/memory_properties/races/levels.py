"""Where to pause next, given the steps of a run. The levels go from few schedules to many."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from memory_properties.races.calls import other_than
from memory_properties.races.history import Schedule
from memory_properties.races.referee import Run


class Level(NamedTuple):
    """The schedules that `pauses` makes from the runs with one preemption less."""

    preemptions: int
    pauses: Callable[[Run], Iterator[Schedule]]
    description: str


def _first_pauses(run: Run, is_fine: bool) -> Iterator[Schedule]:
    actor = run.history.racing[0].actor
    for number, step in enumerate(run.history.steps[actor]):
        if number and step.is_fine == is_fine and (actor == "A" or run.race.both_ways):
            yield [(actor, number)]


def _second_pauses(run: Run, likely: bool) -> Iterator[Schedule]:
    """In the actor that got in between. Pairs of steps are many, and the likely ones are few."""
    [(first, paused_at)], steps = run.schedule, run.history.steps
    if run.history.waiting_calls or paused_at >= len(steps[first]):
        return
    ours, theirs = steps[first][paused_at], steps[other_than(first)]
    has_only_lines = all(step.kind in ("start", "line", "return", "call") for step in theirs)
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
    Level(1, partial(_first_pauses, is_fine=False), "schedules with one pause"),
    Level(1, partial(_first_pauses, is_fine=True), "pauses deep in a library"),
    Level(2, partial(_second_pauses, likely=True), "likely pairs of pauses"),
    Level(2, _pauses_in_a_later_call, "second pauses beside a call that has waited"),
    Level(2, partial(_second_pauses, likely=False), "other pairs"),
]
