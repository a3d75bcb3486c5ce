"""Letting one actor move at a time.

The scheduler only ever delays. The actors use their real locks, so every run is one that could
really happen, and a wrong guess that an actor is waiting can lose a schedule but do no more.
"""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Literal

from memory_properties.races.calls import NAMES, Name, Op, other_than
from memory_properties.races.history import Event, History, Line, Made, Schedule, Step

#: How many of a call's visits to one place are steps that a schedule can name.
VISITS = 2
#: An actor that takes no new step for so much longer than expected waits, asleep or not.
LONG_SILENCE = 0.25
SHORT_SLEEP = 0.1


class Abandoned(BaseException):
    """Ends the actors of a run that was given up. A retry loop lets it through."""


@dataclass(frozen=True)
class Patience:
    """When to take it that an actor waits for the other."""

    #: After so many seconds without a new step if it is asleep, or so many repeated steps.
    seconds: float = math.inf
    repeats: float = math.inf
    #: But the first to wait is left to do so for this long.
    dwell: float = 0


ENDLESS = Patience()


class Scheduler:
    def __init__(self, history: History, schedule: Schedule, patience: Patience) -> None:
        self.history, self._stops, self._patience = history, list(schedule), patience
        self.changed = threading.Condition()
        self.actors = {name: Actor(name, self) for name in NAMES}
        self._turn = self.actors[schedule[0][0] if schedule else "A"]
        self._dwell = patience.dwell
        self.clock = count()
        self.is_abandoned = False
        #: Counts new steps and finished calls. If it stands still, nobody is getting anywhere.
        self.progress = self._repeats = 0
        self._last_progress = self._turn_began = monotonic()

    def admit(self, actor: "Actor", step: Step) -> bool:
        """Whether `actor` may take `step` now. If so, it is recorded as taken."""
        with self.changed:
            if self.is_abandoned:
                raise Abandoned
            if actor.is_done:  # What it has left running is nobody's to pause.
                return True
            is_new = actor.visits[step.place] < VISITS
            taken = self.history.steps[actor.name]
            if self._turn is actor and is_new and self._stops[:1] == [(actor.name, len(taken))]:
                del self._stops[0]
                self._pass_the_turn()
            elif self._turn is actor and not is_new and self._repeats > self._patience.repeats:
                self._it_waits()
            if self._turn is not actor:
                actor.held_since = actor.held_since or monotonic()
                return False
            if actor.held_since and actor.is_midway:
                self.history.seconds_held += monotonic() - actor.held_since
            actor.held_since = None
            self.history.work += 1
            actor.visits[step.place] += 1
            self._repeats += 1
            if is_new:
                taken.append(step)
                self.note_progress()
                actor.record(step)
            return True

    def note_progress(self) -> None:
        history, now = self.history, monotonic()
        if self._turn.is_midway:
            history.longest_lull = max(history.longest_lull, now - self._last_progress)
            history.longest_loop = max(history.longest_loop, self._repeats)
        self.progress, self._last_progress, self._repeats = self.progress + 1, now, 0

    def look(self, is_asleep: Callable[[], bool]) -> None:
        """Called again and again from outside, since an actor that is blocked cannot say so."""
        seen = self.progress, self._turn
        overdue = monotonic() - self._last_progress - self._patience.seconds
        if overdue > 0 and self._other.is_midway and (overdue > LONG_SILENCE or is_asleep()):
            with self.changed:
                if seen == (self.progress, self._turn):
                    self._it_waits()

    def finish(self, actor: "Actor") -> None:
        with self.changed:
            actor.is_done = True
            if self._turn is actor:
                self._pass_the_turn()
            self._wake_all()

    def abandon(self) -> None:
        with self.changed:
            self.is_abandoned = self.history.is_stuck = True
            self._wake_all()

    @property
    def _other(self) -> "Actor":
        return self._turn.other

    def _it_waits(self) -> None:
        if self._other.is_midway and monotonic() - self._turn_began > self._dwell:
            self._dwell = 0
            self._turn.record("waits")
            self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        if self._other.is_done:
            return
        self._turn, self._repeats = self._other, 0
        self._last_progress = self._turn_began = monotonic()
        self._wake_all()

    def _wake_all(self) -> None:
        self.changed.notify_all()
        for actor in self.actors.values():
            while actor.wakers:
                actor.wakers.pop()()


class Actor:
    """A or B. Whatever runs on its behalf, in any thread, task or process, reports here."""

    def __init__(self, name: Name, scheduler: Scheduler) -> None:
        self.name, self.scheduler = name, scheduler
        self.call: Made | None = None
        self.visits: Counter[object] = Counter()
        #: What to call when the turn changes, for those who cannot block a thread to wait for it.
        self.wakers: list[Callable[[], object]] = []
        self.held_since: float | None = None
        self.is_done = self.is_held_in_a_thread = False

    @property
    def is_midway(self) -> bool:
        return self.call is not None and not self.is_done

    @property
    def other(self) -> "Actor":
        return self.scheduler.actors[other_than(self.name)]

    def reach(self, step: Step) -> None:
        """Return once the step may be taken."""
        with self.scheduler.changed:
            while not self.scheduler.admit(self, step):
                self.is_held_in_a_thread = True
                self.scheduler.changed.wait()
            self.is_held_in_a_thread = False

    def record(self, what: Step | Line | Literal["waits"]) -> None:
        is_in_a_call = self.call is not None and self.call.outcome is None
        if self.call and is_in_a_call and not self.scheduler.is_abandoned:
            self.scheduler.history.events.append(Event(self.call, what))

    def mark_time(self) -> None:
        """Note the present as one of the times of its call."""
        if self.call is not None:
            self.call.times.append(next(self.scheduler.clock))

    def sleep(self, seconds: float) -> None:
        """A sleep between two tries at a lock need not outlast the lock's holder.

        A call's first is left out if it is short: it is not waiting unless its next try fails too.
        """
        scheduler = self.scheduler
        self.visits["sleep"] += 1
        with scheduler.changed:
            was_midway = self.other.is_midway
            if not (was_midway and self.visits["sleep"] == 1 and seconds <= SHORT_SLEEP):
                scheduler.changed.wait_for(
                    lambda: scheduler.is_abandoned or (was_midway and self.other.is_done), seconds
                )

    @contextmanager
    def making(self, op: Op) -> Iterator[Made]:
        """Around each of its calls, once `START` has been reached."""
        history = self.scheduler.history
        made = self.call = Made(self.name, op)
        self.visits.clear()
        history.racing.append(made)
        self.record(START)
        self.mark_time()
        yield made
        with self.scheduler.changed:
            if self.scheduler.is_abandoned:
                made.outcome = None
                raise Abandoned
            self.mark_time()
            history.events.append(Event(made, "ends"))
            self.scheduler.note_progress()


START = Step("start", "start")
