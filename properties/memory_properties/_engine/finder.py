"""Looking for a store's counterexample to a law: with pinned arguments, then generated ones."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from hypothesis.errors import Unsatisfiable

from memory_properties._base.errors import (
    BudgetSpent,
    CannotCheck,
    Escaped,
    StepSkipped,
    Violation,
)
from memory_properties._base.report import Result
from memory_properties._engine.context import Context
from memory_properties._engine.example import Example, LawProgress
from memory_properties._engine.law import (
    ERRORS_LAW,
    LONG_LIFE,
    STATE_MACHINE,
    STAYS_INSIDE,
    Law,
    Script,
)
from memory_properties._engine.machine import Machine
from memory_properties._engine.scenarios import Scenario
from memory_properties._engine.scripts import other_asserts_as_failures, run_script
from memory_properties._engine.search import Search
from memory_properties._engine.subject import Interface
from memory_properties._engine.symptoms import symptom

#: A known gap that only a search finds must not come and go with the seed, so these are tried too.
SEEDS_FOR_A_GAP = range(3)
#: Each try at shrinking a life has to live it again, so that gets this many times as long.
LIFE_PATIENCE = 5


class Finder:
    def __init__(
        self,
        context: Context,
        interface: Interface,
        machine: type[Machine[Any]],
        laws: Mapping[str, Law],
        judged: Iterable[Law],
    ) -> None:
        """`laws` are all the suite's, and `judged` those that apply under the options."""
        self.context, self.interface, self.machine = context, interface, machine
        self.laws = {**laws, ERRORS_LAW.name: ERRORS_LAW}
        self.gaps = frozenset(context.options.known_gaps)
        #: The laws that have scripts and stand for one kind of fault each.
        self.specific = [
            it for it in judged if not (it.is_machine or it.setting or it is ERRORS_LAW)
        ]
        self.so_far: Mapping[str, Result] = {}
        #: The laws in whose verdict the seed has had a part.
        self.seeded: set[str] = set()
        #: How each law's pins have gone.
        self._pinned: dict[str, LawProgress] = {}
        is_safety = context.options.level == "safety"
        self._conventions = frozenset(
            name for name, law in self.laws.items() if is_safety and law.kind == "convention"
        )

    def begin(self, law: Law) -> LawProgress:
        """Pins that have held when they were tried early need not run again."""
        if law.name in self._pinned and self._pinned[law.name].generating:
            return self._pinned[law.name]
        # A gap is held to the whole contract, so that it is reported as closed only if it is.
        off = frozenset() if law.name in self.gaps else self.switched_off(law)
        plain = self.awkward_kinds(off) if law.is_machine else frozenset()
        return LawProgress(law, self.laws, off, plain)

    def find(self, progress: LawProgress) -> Violation | None:
        law = progress.law
        self._pinned[law.name] = progress
        if not progress.generating and self.run_pins(progress, self.shrink_seconds(law)):
            return progress.counterexample
        progress.generating, pinned = True, progress.examples
        search = Search(self.context.seed, self.shrink_seconds(law))
        with suppress(BudgetSpent):
            for seed in [search.seed, *(SEEDS_FOR_A_GAP if law.name in self.gaps else ())]:
                if search.best is None:
                    search.seed = seed
                    self._generate(progress, search)
        if progress.examples > pinned:
            self.seeded.add(law.name)
        progress.counterexample = search.best or (None if law.setting else self._in_old_age(law))
        return progress.counterexample

    def _in_old_age(self, law: Law) -> Violation | None:
        """A known gap may show only in an old store. It has not closed while a long life fails."""
        life = self.laws.get(LONG_LIFE)
        if law.name not in self.gaps or life is None or life is law or life.scenarios is None:
            return None
        off, search = self.switched_off(life) - {law.name}, Search(self.context.seed, 0)
        progress = LawProgress(life, self.laws, off, self.awkward_kinds(off), generating=True)
        lives = life.scenarios(self.context.profile, search.seed)
        search.scenarios(lambda it: self._run(Script(it.run), progress), lives)
        return search.best

    def run_pins(self, progress: LawProgress, shrink_seconds: float = 0) -> Violation | None:
        search, scripts = Search(self.context.seed, shrink_seconds), self._scripts(progress)
        search.pins([(partial(self._run, it, progress), pin) for it in scripts for pin in it.pins])
        progress.counterexample = search.best
        return search.best

    def pinned(self, law: Law) -> LawProgress:
        """How `law` fares with its pins, even if its own turn is yet to come."""
        if law.name not in self._pinned:
            progress = self.begin(law)
            with suppress(CannotCheck):
                progress.generating = self.run_pins(progress) is None
            self._pinned[law.name] = progress
        return self._pinned[law.name]

    def switched_off(self, law: Law) -> frozenset[str]:
        """Gaps, and at the safety level conventions, are left out of the other laws. The machine
        also leaves out what a law of its own reports, so that it fails only for something new."""
        others = [it for it in self.specific if it.name not in self.gaps | self._conventions]
        if not law.is_machine:  # A gap covers what was split from it, but only if that is broken.
            heirs = [it for it in others if not self.gaps.isdisjoint(it.split_from)]
            others = [] if law in heirs else heirs
        broken = {it.name for it in others if not self._holds_when_pinned(it)}
        return (self.gaps | self._conventions | broken) - {law.name}

    def awkward_kinds(self, laws: Iterable[str]) -> frozenset[str]:
        return frozenset(kind for name in laws for kind in self.laws[name].awkward_kinds)

    def shrink_seconds(self, law: Law) -> float:
        failed = any(result.verdict == "fail" for result in self.so_far.values())
        unwanted = law.name in self.gaps or (failed and self.context.shrink_first_only)
        patience = LIFE_PATIENCE if law.name == LONG_LIFE else 1
        return 0 if unwanted else self.context.shrink_seconds * patience

    def _holds_when_pinned(self, law: Law) -> bool:
        if law.name in self.so_far and self.so_far[law.name].verdict == "pass":
            return True
        progress = self.pinned(law)
        return progress.generating and progress.escape is None

    def _run_machine(self, progress: LawProgress, search: Search) -> None:
        @contextmanager
        def searched() -> Iterator[Example]:
            with search.example(), self._example(progress) as example:
                yield example

        runs, steps = self.context.profile.machine_runs, self.context.profile.machine_steps
        search.machine(lambda: self.machine.within(searched()), runs, steps)

    def _generate(self, progress: LawProgress, search: Search) -> None:
        law = progress.law
        if law.name == STATE_MACHINE:
            self._run_machine(progress, search)
        elif not law.is_machine:
            self._run_scripts(progress, search)
        if law.scenarios and search.best is None:
            progress.crash_effort = 0  # They have a budget of their own.
            scenarios = law.scenarios(self.context.profile, search.seed)
            search.scenarios(partial(self._run_scenario, progress), scenarios)

    def _run_scenario(self, progress: LawProgress, scenario: Scenario) -> None:
        """One that fails as a known gap does has most likely reached that gap by another road."""
        try:
            self._run(Script(scenario.run), progress)
        except Violation as violation:
            others = (it for it in self.specific if it.name in self.gaps)
            for gap in others:
                known = self.pinned(gap).counterexample
                if known and symptom(known) == symptom(violation):
                    progress.notes.append(f"Some failures were put down to the gap on {gap.name}.")
                    return
            raise

    def _run_scripts(self, progress: LawProgress, search: Search) -> None:
        law = progress.law

        def try_each_script() -> None:
            scripts = self._scripts(progress)
            share = max(1, self.context.profile.examples // len({it.function for it in scripts}))
            for number, script in enumerate(it for it in scripts if it.strategies):
                if search.best is None:
                    run = partial(self._run, script, progress)
                    with suppress(Unsatisfiable):  # It assumed too much, and so judged nothing.
                        search.given(run, script.strategies, share, variant=number)

        progress.plain = self.awkward_kinds(progress.switched_off) - law.awkward_kinds
        try_each_script()
        if search.best is not None and law.name not in self.gaps:
            # Input that another law reports as broken would fail here only with some seeds.
            awkward = (it for it in self.specific if it.awkward_kinds)
            broken = [it.name for it in awkward if not self._holds_when_pinned(it)]
            if more := self.awkward_kinds(broken) - law.awkward_kinds - progress.plain:
                progress.plain |= more
                search.forget()
                try_each_script()

    def _scripts(self, progress: LawProgress) -> tuple[Script, ...]:
        """A lesson states the plain contract. Its regressions know how gaps and options bend it."""
        law, faults = progress.law, progress.switched_off - self._conventions
        is_bent = faults or progress.plain or self.context.options.bend_the_contract
        return law.scripts[1:] if law.is_lesson and is_bent else law.scripts

    def _run(self, script: Script, progress: LawProgress, /, **arguments: Any) -> None:
        with self._example(progress) as example:
            run_script(script, self.machine(example), arguments)

    @contextmanager
    def _example(self, progress: LawProgress) -> Iterator[Example]:
        law = progress.law
        try:
            with (
                Example(self.context, self.interface, progress) as example,
                suppress(StepSkipped),
                other_asserts_as_failures(),
            ):
                yield example
        except Violation as violation:
            # An escape belongs to one property. Any other goes on with its next example.
            is_anothers = STAYS_INSIDE in self.laws and law.name != STAYS_INSIDE
            if not (isinstance(violation, Escaped) and is_anothers):
                progress.failed_at_once |= progress.examples == 0
                progress.examples += 1
                raise
            if STAYS_INSIDE not in self.gaps or law.name in self.gaps:
                progress.escape = progress.escape or violation
        else:
            progress.examples += example.made_a_claim
