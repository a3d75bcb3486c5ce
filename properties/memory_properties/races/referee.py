"""Running one schedule and judging it, so that nothing that we caused is blamed on the store."""

from collections.abc import Callable
from dataclasses import dataclass

from memory_properties._base.errors import CannotCheck
from memory_properties.races.arena import Arena
from memory_properties.races.calls import Race
from memory_properties.races.history import History, Schedule
from memory_properties.races.oracles import itself, modelled
from memory_properties.races.orders import Unexplained, unexplained
from memory_properties.races.plans import plan_of
from memory_properties.races.scheduler import ENDLESS, Patience

#: A store may give up on a lock after this long, so a run that we held up for as long is void.
LONGEST_HOLD = 1.0
REPLAYS = MOST_DOUBTS = 3
#: A run that was stuck for the whole time limit is replayed for this share of it.
REPLAYS_SHARE = 0.2


@dataclass(frozen=True)
class Run:
    race: Race
    schedule: Schedule
    patience: Patience
    history: History


@dataclass(frozen=True)
class Failure:
    run: Run
    #: None if the run was stuck, or if a call waited that may not.
    unexplained: Unexplained | None = None


class Referee:
    def __init__(self, arena: Arena, model: Callable[[], object] | None) -> None:
        self.arena, self.has_a_model = arena, model is not None
        self._oracle = modelled(model, arena.target) if model else itself(arena)
        #: The race of each run that went wrong and could not be confirmed.
        self.doubts: list[Race] = []

    def run(self, race: Race, schedule: Schedule, patience: Patience) -> Run:
        plan = plan_of(race, self.arena.setting, self.arena.target.is_durable)
        return Run(race, schedule, patience, self.arena.run(plan, schedule, patience))

    def failure_of(self, run: Run) -> Failure | None:
        """A failure counts if it comes again, in a run that we have not held up for long."""
        if self._judged(run) is None:
            return None
        self._require_no_lasting_harm(run)
        for _ in range(REPLAYS):
            failure = self._judged(self._replayed(run))
            if failure and (failure.unexplained is None or self._is_fair(failure.run)):
                return failure
        self.doubts.append(run.race)
        # Luck, as in who wins a released lock, is no reason to stop: a later run may need none.
        if run.history.is_stuck or run.history.seconds_held >= LONGEST_HOLD:
            self.require_few_doubts()
        return None

    def require_few_doubts(self) -> None:
        if len(self.doubts) >= MOST_DOUBTS:
            raise CannotCheck(
                f"{len(self.doubts)} runs went wrong, but either did not do so again, or kept a "
                f"call paused for over {LONGEST_HOLD:g} second, so that a time-out may be to "
                "blame. Is the machine very busy, or does the store do work in the background?"
            )

    def _require_no_lasting_harm(self, run: Run) -> None:
        """Or else its replays, and the store as its own oracle, would all be broken alike."""
        if run.patience is ENDLESS:  # It is itself a run with no overlap.
            return
        alone = self.run(run.race, (), ENDLESS)
        errors = [it.outcome.error for it in alone.history.calls if it.outcome]
        if any(errors) and self._judged(alone):
            raise CannotCheck(
                f"Since a run of {run.race}, even calls that do not overlap go wrong. Either that "
                "race has broken something that outlasts a store, such as a fixture's connection, "
                f"or a server has gone down:\n{next(filter(None, errors))}"
            )

    def _judged(self, run: Run) -> Failure | None:
        if run.history.is_stuck or (run.history.waiting_calls and not run.race.may_wait):
            return Failure(run)
        found = unexplained(run.history, run.race, self._oracle)
        return found and Failure(run, found)

    def _replayed(self, run: Run) -> Run:
        arena = self.arena
        plan = plan_of(run.race, arena.setting, arena.target.is_durable)
        limit = arena.time_limit * (REPLAYS_SHARE if run.history.is_stuck else 1)
        history = arena.run(plan, run.schedule, run.patience, is_narrated=True, time_limit=limit)
        return Run(run.race, run.schedule, run.patience, history)

    def _is_fair(self, run: Run) -> bool:
        if run.history.seconds_held >= LONGEST_HOLD:
            return False
        # A store can be its own oracle only if it answers alike whenever it is asked alike.
        steady = self._oracle if self.has_a_model else itself(self.arena, twice=True)
        return unexplained(run.history, run.race, steady) is not None
