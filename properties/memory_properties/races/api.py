"""Looking for races in an object that fits no kata."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from textwrap import indent
from typing import Any

from memory_properties._base.errors import CannotCheck, ServerDown, UsageError
from memory_properties._base.profiles import PROFILES
from memory_properties._engine.options import Setting, parse_options
from memory_properties._engine.subject import Loaded
from memory_properties._isolation.hooks import one_check_at_a_time
from memory_properties._isolation.sandbox import new_sandbox
from memory_properties.races.arena import Arena
from memory_properties.races.calls import Race, name_of
from memory_properties.races.history import Schedule
from memory_properties.races.host import Target
from memory_properties.races.search import Search
from memory_properties.races.table import Table

__all__ = ["CannotCheck", "RaceFailure", "RaceSummary", "race_test"]

TIME_LIMIT = 5.0
ONE_SCHEDULE = "Only the schedule given was run, and it means another once the code has changed."
NO_ANSWERS = "Every answer was None, so only an error could show. Add reads with `after`."


class RaceFailure(AssertionError):
    """Two calls at once did what no order of them does. The message shows how."""

    def __init__(self, message: str, schedule: Schedule = ()) -> None:
        super().__init__(message)
        self.schedule = schedule


@dataclass(frozen=True)
class RaceSummary:
    schedules: int
    #: A sentence on the schedules that were not tried or could not be judged, if there were any.
    left_out: str = ""


def race_test(
    factory: Callable[[Path], object],
    *races: Race,
    concurrency: Setting | Collection[Setting] = "threads",
    model: Callable[[], object] | None = None,
    schedule: Schedule | None = None,
    effort: float = 1,
    time_limit: float = TIME_LIMIT,
) -> RaceSummary:
    """Run each race by every schedule within its bound, on stores from `factory(directory)`.

    Each run has to give what some order of its calls gives, made one at a time on one such store,
    or on `model()`. With `schedule`, which a failure prints, only that one is run. `effort=10`
    allows ten times as many. Waiting for `time_limit` seconds with nobody at work is a deadlock.

    Raises `RaceFailure`, or `CannotCheck` if there can be no verdict. See docs/races.md.
    """
    __tracebackhide__ = True
    options = parse_options({"concurrency": concurrency, "time_limit": time_limit}, ())
    settings, limit = options.concurrency or (), options.time_limit or TIME_LIMIT
    _validate(factory, races, settings)
    _validate_keywords(model, schedule, effort)
    budget, runs, notes = PROFILES["quick"].schedules * effort, 0, list[str]()
    with one_check_at_a_time, new_sandbox() as sandbox:
        for setting in settings:
            fitting = [race for race in races if setting == "processes" or not race.needs_processes]
            with Arena(Target(Loaded(factory)), setting, fitting, sandbox, limit) as arena:
                search = Search(arena, model)
                try:
                    failure = (
                        search.explore(budget, every_pair=True)
                        if schedule is None
                        else search.replay(schedule)
                    )
                except ServerDown as down:
                    raise CannotCheck(f"The store's server cannot be reached:\n{down}") from None
            if failure:
                table = Table(failure, setting, f"{name_of(factory)}(directory)")
                lines = [*table.transcript(), indent(table.problem(), "  ")]
                again = f"To run only this schedule, pass schedule={[*failure.run.schedule]}."
                raise RaceFailure("\n".join(["", *lines, again]), failure.run.schedule)
            runs, notes = runs + search.runs, notes + search.notes
            notes += [NO_ANSWERS] * (not search.has_seen_answers and NO_ANSWERS not in notes)
    notes += [ONE_SCHEDULE] * (schedule is not None)
    if notes:  # Few callers read the summary, and a warning would fail under `-W error`.
        logging.getLogger(__package__).warning("race_test passed in part. %s", " ".join(notes))
    return RaceSummary(runs, " ".join(notes))


def _validate(factory: object, races: Sequence[object], settings: Sequence[Setting]) -> None:
    if not callable(factory):
        raise UsageError(f"Pass a function from a directory to a new store, not {factory!r:.80}.")
    if not settings:
        raise UsageError("concurrency has to name a setting.")
    for race in races or [None]:
        if not (isinstance(race, Race) and [*race.ops]):
            raise UsageError("After the factory, pass each Race(a, b) as an argument of its own.")
        if race.needs_processes and "processes" not in settings:
            raise UsageError('To open a store in a race needs concurrency="processes".')


def _validate_keywords(model: Any, schedule: Any, effort: object) -> None:
    if not (isinstance(effort, int | float) and effort > 0):
        raise UsageError(f"effort must be a number above 0, not {effort!r}.")
    try:
        if model is not None:
            signature(model).bind()
    except TypeError:
        raise UsageError("model must be a class or function that takes no argument.") from None
    for pause in schedule or ():
        match pause:
            case ("A" | "B", int()):
                pass
            case _:
                raise UsageError(f"A schedule is a list like [('A', 4)], not {schedule!r:.80}.")
