"""Trying the schedules of some races, the simplest first, so that the first failure is smallest."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from memory_properties._base.errors import CannotCheck
from memory_properties._engine.scenarios import essential
from memory_properties.races import fairness, idle
from memory_properties.races.arena import Arena
from memory_properties.races.calls import NAMES, Race, Turn
from memory_properties.races.history import History, Made, Schedule, Step
from memory_properties.races.levels import LEVELS, Level
from memory_properties.races.points import is_in_a_library
from memory_properties.races.referee import Failure, Referee, Run
from memory_properties.races.scheduler import ENDLESS, Patience

#: How long an actor has to be asleep, to be waiting: by itself, and if it may be for a server.
NAP, SERVERS_NAP = 0.0002, 0.02
#: A run counts once against the budget, and once more for each so many steps or set-up calls.
#: A step in another process is a message and its answer.
STEPS_A_RUN, CALLS_A_RUN = {"threads": 300, "tasks": 300, "processes": 20}, 20
#: A store does some things for the first time in its first rounds, and that is no housekeeping.
YOUTH, MOST_AGES = 3, 2


@dataclass(eq=False)
class _Entry:
    """A race, and what its runs have shown so far."""

    race: Race
    patience: Patience = ENDLESS
    cost: int = 1
    #: By their number of preemptions. Their steps are where to pause next.
    runs: tuple[list[Run], ...] = field(default_factory=lambda: ([], [], []))


_Option = tuple[_Entry, Schedule]


class Search:
    def __init__(self, arena: Arena, model: Callable[[], object] | None = None) -> None:
        self._arena, self._referee = arena, Referee(arena, model)
        self._entries = [_Entry(race) for race in arena.races]
        self.runs, self._samples = 0, list[str]()

    @property
    def notes(self) -> list[str]:
        """What limits a pass."""
        between = f"between {self._arena.setting}"
        sampled = f"The budget {between} allowed for {', and '.join(self._samples)}."
        return [sampled] * bool(self._samples) + [
            f"A run of {race} {between} went wrong, but was too slow to count or did not recur."
            for race in dict.fromkeys(map(str, self._referee.doubts))
        ]

    @property
    def has_seen_answers(self) -> bool:
        runs = (run for entry in self._entries for run in entry.runs[0])
        calls = (it for run in runs for it in (*run.history.racing, *run.history.after))
        return any(it.outcome and it.outcome.value is not None for it in calls)

    def explore(self, budget: float, *, every_pair: bool) -> Failure | None:
        """No preemption, then one, then two. A library's own steps come after the others."""
        self._entries = [aged for entry in self._entries for aged in self._at_its_ages(entry)]
        for entry in self._entries:
            if failure := self._without_overlap(entry):
                return self._with_one_read(self._shortened(failure))
        for level in LEVELS if every_pair else LEVELS[:-1]:
            chosen = options = [*self._options(level)]
            if (cost := sum(entry.cost for entry, _ in options)) > budget * level.share:
                chosen = _spread(options, budget * level.share / cost)
                self._samples.append(f"{len(chosen):,} of {len(options):,} {level.description}")
            if failure := self._first_failure(chosen, level.preemptions):
                return self._with_one_read(failure)
        self._referee.require_few_doubts()
        return None

    def replay(self, schedule: Schedule) -> Failure | None:
        for entry in self._entries:
            self._without_overlap(entry)
        failure = self._first_failure([(entry, schedule) for entry in self._entries], 1)
        if failure is None:
            self._referee.require_few_doubts()
        return failure

    def _without_overlap(self, entry: _Entry) -> Failure | None:
        """A then B, and B then A. A run before them fills caches, which changes the steps."""
        setting = self._arena.setting
        orders: list[Schedule] = [(), (), [("A", 0)]] if entry.race.calls["B"] else [()]
        for schedule in orders:
            entry.runs[0].append(run := self._run(entry, schedule))
            fairness.require_a_server(run.history, setting)
            fairness.require_the_right_setting(run.history, setting)
            if not self._referee.has_a_model:
                fairness.require_a_set_up(run.history, setting)
            if failure := self._referee.failure_of(run):
                return failure
        del entry.runs[0][:-2]
        alone = [run.history for run in entry.runs[0]]
        if not self._referee.has_a_model:
            fairness.require_calls_that_work(alone, setting)
        entry.patience = self._patience(alone, entry.race)
        entry.cost = (
            1 + alone[0].work // STEPS_A_RUN[setting] + len(entry.race.before) // CALLS_A_RUN
        )
        return None

    def _options(self, level: Level) -> Iterator[_Option]:
        for entry in self._entries:
            race = entry.race
            if race.linger and level is LEVELS[0]:
                yield entry, [("A", _first_callback(entry.runs[0][0].history))]
            elif not race.linger and race.preemptions >= level.preemptions and race.calls["B"]:
                for run in entry.runs[level.preemptions - 1]:
                    yield from ((entry, schedule) for schedule in level.pauses(run))

    def _first_failure(self, options: Iterable[_Option], preemptions: int) -> Failure | None:
        """Who wins a released lock is not ours to decide, so prefer a run in which nobody waits."""
        fallback: Failure | None = None
        for entry, schedule in options:
            if fallback and entry.race is not fallback.run.race:
                break
            run = self._run(entry, schedule)
            if preemptions < entry.race.preemptions:
                entry.runs[preemptions].append(run)
            if fallback and run.history.waiting_calls:
                continue
            if failure := self._referee.failure_of(run):
                if not (failure.unexplained and run.history.waiting_calls):
                    return failure
                fallback = failure
        return fallback

    def _run(self, entry: _Entry, schedule: Schedule) -> Run:
        self.runs += 1
        return self._referee.run(entry.race, schedule, entry.patience)

    def _patience(self, alone: list[History], race: Race) -> Patience:
        steps = [step for history in alone for name in NAMES for step in history.steps[name]]
        may_use_a_server = self._arena.target.is_remote or any(map(is_in_a_library, steps))
        nap = SERVERS_NAP if may_use_a_server or not idle.CAN_TELL else NAP
        lull = min(history.longest_lull for history in alone)
        loop = max(history.longest_loop for history in alone)
        return Patience(2 * lull + nap, 2 * loop + 20, race.linger)

    def _at_its_ages(self, entry: _Entry) -> Iterator[_Entry]:
        """The race as it is, or else at each age at which A's calls reach code that is new."""
        race, round_ = entry.race, entry.race.calls["A"]
        if not race.ages:
            yield entry
            return
        life = race.but(calls={"A": round_ * race.ages, "B": []}, after=[])
        history = self._run(_Entry(life), ()).history
        for age in _turning_points(history, len(round_))[:MOST_AGES]:
            before = [*race.before, *(Turn("A", op) for op in round_ * age)]
            yield _Entry(race.but(before=before, ages=0))

    def _shortened(self, failure: Failure) -> Failure:
        """Without the set-up that it can do without."""
        race = failure.run.race

        def fails(before: list[Turn]) -> bool:
            nonlocal failure
            run = self._referee.run(race.but(before=before), failure.run.schedule, ENDLESS)
            found = self._referee.failure_of(run)
            failure = found or failure
            return found is not None

        if (
            self._referee.has_a_model
            and failure.unexplained
            and not any(it.inputs for it in race.ops)
        ):
            essential(race.before, fails)
        return failure

    def _with_one_read(self, failure: Failure) -> Failure:
        """Without the final reads that come before the wrong one, if it is still wrong then."""
        run, culprit = failure.run, failure.unexplained and failure.unexplained.call
        if not (culprit and culprit in run.history.after[1:] and culprit.op in run.race.after):
            return failure
        shorter = self._referee.run(run.race.but(after=[culprit.op]), run.schedule, run.patience)
        return self._referee.failure_of(shorter) or failure


def _first_callback(history: History) -> int:
    for number, step in enumerate(history.steps["A"]):
        if step.kind == "callback":
            return number
    raise CannotCheck("A's callback was not called, so nothing could wait for it.")


def _turning_points(history: History, calls_a_round: int) -> list[int]:
    places: defaultdict[Made, set[object]] = defaultdict(set)
    for call, step in history.events:
        if isinstance(step, Step):
            places[call].add(step.place)
    ages, seen = [], set[object]()
    for number, call in enumerate(history.racing):
        if number // calls_a_round >= YOUTH and not places[call] <= seen:
            ages.append(number // calls_a_round)
        seen |= places[call]
    return [*dict.fromkeys(ages)]


def _spread(options: list[_Option], share: float) -> list[_Option]:
    count = math.ceil(len(options) * share)
    return [options[number * len(options) // count] for number in range(count)]
