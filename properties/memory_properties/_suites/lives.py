"""One life of a store: round after round of routine work, with other steps at certain ages."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from memory_properties._engine.machine import Machine
from memory_properties._engine.scenarios import essential

Step = Callable[[Any], None]
#: A step that is given a number, such as the age, to make its keys and values from.
NumberedStep = Callable[[Any, int], None]
#: Runs a life in some special way, such as with a crash at every point. It is given the machine,
#: a step that lives the whole life, and a step that takes one more round.
Around = Callable[[Any, Step, Step], None]

#: Until this age every store is settling in, and the other laws have been there already.
SETTLED = 8


@dataclass
class Life:
    #: What each round does. The first is the write that makes the store older.
    routine: list[NumberedStep]
    #: How many rounds there are.
    age: int
    #: Steps to take between rounds, each with the age at which it is taken.
    asides: list[tuple[int, Step]] = field(default_factory=list)
    ending: list[Step] = field(default_factory=list)
    #: Opens the store, if that takes more than the usual arguments.
    opening: Step | None = None
    around: Around | None = None
    #: How far its last run got.
    reached: int = field(default=0, init=False)
    #: The ages at which that run's write did something new to the files, and then did so again.
    #: That is when a store rotates, flushes or compacts. With each age, how many paths it had used.
    housekeeping: dict[int, int] = field(default_factory=dict, init=False)

    def run(self, machine: Machine[Any]) -> None:
        if self.opening:
            self.opening(machine)
        if self.around:
            self.around(machine, self._live, lambda m: self.routine[0](m, self.age + 1))
        else:
            self._live(machine)

    def _live(self, machine: Machine[Any]) -> None:
        policy, (write, *others) = machine.guarded.policy, self.routine
        asides: dict[int, list[Step]] = {}
        for age, aside in self.asides:
            asides.setdefault(age, []).append(aside)
        seen: Counter[object] = Counter()
        firsts: dict[int, int] = {}
        seconds: dict[int, int] = {}
        self.reached = 0
        _take(asides.get(0, ()), machine)
        for age in range(1, self.age + 1):
            self.reached = age
            policy.lately.clear()
            write(machine, age)
            pattern = frozenset((what, count > 1) for what, count in Counter(policy.lately).items())
            seen[pattern] += 1
            if seen[pattern] <= 2 and age > SETTLED:
                (firsts if seen[pattern] == 1 else seconds)[age] = len(policy.written)
            for other in others:
                other(machine, age)
            _take(asides.get(age, ()), machine)
        self.housekeeping = firsts | seconds
        _take(self.ending, machine)

    def shrink(self, fails: Callable[[Self], bool]) -> None:
        """Drop the steps that the failure can do without, and then find its least age."""
        life = self._as_far_as_it_got()

        def still_fails(**changes: Any) -> bool:
            nonlocal life
            tried = replace(life, **changes)
            if failed := fails(tried):
                life = tried._as_far_as_it_got()
            return failed

        def still_fails_with(asides: list[tuple[int, Step]]) -> bool:
            # Each step that has gone may have counted towards the store's threshold.
            later = life.age + 2 * (len(life.asides) - len(asides))
            return still_fails(asides=asides, age=later) or still_fails(asides=asides)

        def find_the_least_age() -> None:
            too_young = -1
            while life.age - too_young > 1:
                age = (too_young + life.age) // 2
                if not still_fails(age=age, asides=[(min(at, age), it) for at, it in life.asides]):
                    too_young = age

        write, *others = life.routine
        essential(others, lambda others: still_fails(routine=[write, *others]))
        find_the_least_age()  # Early too, since a younger life is quicker to try.
        essential(life.ending, lambda ending: still_fails(ending=ending))
        essential(life.asides, still_fails_with)
        still_fails(asides=[(0, step) for _, step in life.asides])
        find_the_least_age()

    def _as_far_as_it_got(self) -> Self:
        asides = [(age, step) for age, step in self.asides if age <= self.reached]
        return replace(self, age=self.reached, asides=asides)


def _take(steps: Sequence[Step], machine: Machine[Any]) -> None:
    for step in steps:
        step(machine)
