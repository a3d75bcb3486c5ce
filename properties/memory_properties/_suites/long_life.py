"""The law about age, and the lives that it is judged on.

Most mistakes of a real store show only once it has lived a little: a counter wraps, a page fills, a
cache evicts, or a compaction meets something awkward that was stored long before.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from memory_properties._base.errors import BudgetSpent, CannotCheck
from memory_properties._base.profiles import Profile
from memory_properties._engine.law import LONG_LIFE, STATE_MACHINE
from memory_properties._engine.machine import Machine
from memory_properties._suites.common_laws import checks_copies
from memory_properties._suites.lives import SETTLED, Around, Life, NumberedStep, Step
from memory_properties._suites.store_suite import Suite

M = TypeVar("M", bound=Machine[Any])

#: A life starts with each plant for the numbers below this, and for one random number.
FIRST_PLANTS = 6
#: Each rung of the ladder is this many times as old as the one below.
RUNG_RATIO = 4
#: There is a bare life for each change, so they are short.
OLDEST_BARE = 140
#: A recording keeps the model of every moment and watches every file, so troubles have limits.
OLDEST_IN_TROUBLE, MOST_FILES_IN_TROUBLE = 1_100, 150


class Span(NamedTuple):
    """How many rounds a life has: under the profile `quick`, and under the others."""

    young: int
    old: int = 5_100

    def under(self, profile: Profile) -> int:
        return self.old if profile.lets_stores_get_old else self.young


@dataclass(frozen=True)
class Growth(Generic[M]):
    """One way in which a store gets older. `write` and `read` are given the round's number."""

    span: Span
    #: If its calls vary, they repeat within four rounds. Later novelty is taken for the store's.
    write: Callable[[M, int], None]
    #: Looks at what the round has written, since some mistakes last only until the next.
    read: Callable[[M, int], None] | None = None
    #: Opens the store with options that suit so many rounds.
    open: Callable[[M, int], None] | None = None
    #: Each runs a life with crashes, faults or damage.
    troubles: Sequence[Around] = ()


@dataclass(frozen=True)
class LifeStory(Generic[M]):
    """What the lives of one kind of store are made from. See docs/laws.md."""

    growths: Sequence[Growth[M]]
    #: Each stores or asks for something awkward, chosen by the number that it is given.
    plants: Sequence[Callable[[M, int], None]] = ()
    #: Each replaces or removes what was planted, later in life.
    changes: Sequence[Callable[[M, int], None]] = ()
    #: Ends a life: with the erasing call, or with a look at what has piled up.
    end: Callable[[M], None] | None = None


def holds_up_with_age(m: Machine[Any]) -> None:
    """Every rule still holds once the store is old: after thousands of calls, entries or kilobytes.

    What fills up, wraps round, is evicted or is compacted at about this size?
    """


def add_long_life(suite: Suite[M], story: LifeStory[M]) -> None:
    """Add the law `holds_up_with_age`. The machine's own steps make its claims."""
    suite.law()(holds_up_with_age)
    suite.add_scenarios(LONG_LIFE, partial(_lives, story))
    if suite.has_law(STATE_MACHINE):
        suite.split(STATE_MACHINE, off=LONG_LIFE)


def add_watched_lives(
    suite: Suite[M], law: str, growths: Sequence[Growth[M]], watch: Around
) -> None:
    """Add a plain life of each growth to a law that has to look on, as `watch` does."""

    def lives(profile: Profile, seed: int) -> list[Life]:
        return [Life([it.write], it.span.under(profile), around=watch) for it in growths]

    suite.add_scenarios(law, lives)


def _lives(story: LifeStory[Any], profile: Profile, seed: int) -> Iterator[Life]:
    random = Random(seed)
    for growth in story.growths:
        if not (oldest := growth.span.under(profile)):
            continue
        planner = _Planner(story, growth, random)
        yield (calm := planner.calm(oldest))
        noticed = [*calm.housekeeping][: 3 * profile.lives]
        for age in noticed:
            yield from planner.ending_at(age, calm)
        for age in [*noticed, 1] if profile.lets_stores_get_old else noticed:
            yield from planner.troubled(age, calm)
        for number in range(profile.lives):
            # A store that keeps house has to get old enough to do it, with changes on the way.
            age = max([oldest // (RUNG_RATIO * 2 ** (number % 3)), *(2 * it for it in noticed[:3])])
            if age > SETTLED:
                yield planner.eventful(min(age, oldest), noticed)
        if (age := oldest // RUNG_RATIO**2) > SETTLED:
            yield planner.restless(age)
            changes = story.changes if profile.lets_stores_get_old else ()
            yield from planner.bare(min(age, OLDEST_BARE), changes)


class _Planner:
    """Makes the lives of one growth."""

    def __init__(self, story: LifeStory[Any], growth: Growth[Any], random: Random) -> None:
        self._story, self._growth, self._random = story, growth, random
        self._routine: list[NumberedStep] = [growth.write, *filter(None, [growth.read])]
        afterlife = [_check, _reopen, _numbered(growth.write, 1), _reopen]
        self._end: list[Step] = [story.end, *afterlife] if story.end else []

    def calm(self, age: int) -> Life:
        """One instance grows as old as the profile allows, so its own counters and caches do."""
        checks = [(rung, _check) for rung in _ladder(age)]
        last = [_check, *self._end] if self._end else []  # A life always ends with a check.
        # Opening may compact what it finds, and the harm shows only to the next instance.
        return self._life(age, checks, [_check, _reopen, _reopen, *last])

    def ending_at(self, age: int, calm: Life) -> Iterator[Life]:
        """The calm life again, ended in each way just before and after the store keeps house."""
        write = self._growth.write
        for last in (age - 1, age):
            one_more = [_numbered(write, last + 1), _check, _reopen]
            yield replace(calm, age=last, ending=[_check, *self._end])
            yield replace(calm, age=last, ending=[_reopen, _check, *one_more])
        # It may have upset a count, which shows only some rounds later.
        for last in (age, age + 2, age + self._random.randrange(3, 40)):
            yield replace(calm, age=min(last, calm.age), ending=[_reopen, *self._end])

    def troubled(self, age: int, calm: Life) -> Iterator[Life]:
        """Each trouble strikes all through a life, and then as an older store is opened."""
        if age > OLDEST_IN_TROUBLE or calm.housekeeping.get(age, 0) > MOST_FILES_IN_TROUBLE:
            return
        write, planting = self._growth.write, [it for it in calm.asides if it[0] == 0]
        later = max(age, calm.age // RUNG_RATIO**3)
        live, more = (_numbered(write, later + it) for it in (1, 2))
        for trouble in self._growth.troubles:
            around = partial(_if_possible, trouble)
            yield Life([write], age, planting, [], calm.opening, around)
            at_the_end = partial(around, live=live, more=more)
            yield Life([write], later, planting, [at_the_end], calm.opening)

    def eventful(self, age: int, noticed: Sequence[int]) -> Life:
        """What was planted keeps changing, and now and then the store is reopened."""
        random, asides = self._random, []
        steps = [*self._story.plants, *self._story.changes, *self._story.changes]
        for rung in sorted({*_ladder(age), *noticed, *random.choices(range(age + 1), k=8)}):
            chosen = random.choices(steps, k=3) if steps else []
            taken = [_numbered(it, random.randrange(FIRST_PLANTS**2)) for it in chosen]
            asides += [(rung, it) for it in taken + random.choice([[], [], [_check], [_reopen]])]
        return self._life(age, asides, [_check_copies, *(self._end or [_reopen])])

    def restless(self, age: int) -> Life:
        """No instance lives for more than one round."""
        write, *reads = self._routine
        life = self._life(age, [], [_check, *self._end])
        return replace(life, routine=[write, lambda m, _: m.reopen(), *reads])

    def bare(self, age: int, changes: Sequence[NumberedStep]) -> Iterator[Life]:
        """No plants, and at most one late change, so a store may think it has nothing to do."""
        endings = [[_numbered(change, 1), _reopen, *self._end] for change in changes]
        for ending in filter(None, [self._end, *endings]):
            yield Life([self._growth.write], age, [], ending, self._opening(age))

    def _life(self, age: int, asides: Sequence[tuple[int, Step]], ending: list[Step]) -> Life:
        numbers = [*range(FIRST_PLANTS), self._random.randrange(FIRST_PLANTS, 1000)]
        planting = [(0, _numbered(plant, it)) for it in numbers for plant in self._story.plants]
        return Life(self._routine, age, [*planting, *asides], ending, self._opening(age))

    def _opening(self, age: int) -> Step | None:
        return _numbered(self._growth.open, age) if self._growth.open else None


def _numbered(step: NumberedStep, number: int) -> Step:
    return lambda m: step(m, number)


def _if_possible(trouble: Around, m: Machine[Any], live: Step, more: Step) -> None:
    with suppress(CannotCheck, BudgetSpent):  # The laws about crashes report the first.
        trouble(m, live, more)


def _ladder(age: int) -> list[int]:
    """The ages below `age` at which to stop and look."""
    return [*_ladder(rung), rung] if (rung := age // RUNG_RATIO) else []


def _check(m: Machine[Any]) -> None:
    m.finish()


def _check_copies(m: Machine[Any]) -> None:
    """A store may hand out its own lists and dicts only once it has begun to cache them."""
    m.example.mutating_arguments = checks_copies(m)
    m.finish()
    m.example.mutating_arguments = False
    m.finish()


def _reopen(m: Machine[Any]) -> None:
    m.reopen()
