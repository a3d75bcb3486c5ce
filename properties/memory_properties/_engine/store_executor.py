"""Judging a law by calling a store: first with its pinned arguments, then with generated ones."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from hypothesis.errors import Unsatisfiable

from memory_properties._base.errors import (
    BudgetSpent,
    CannotCheck,
    Escaped,
    ServerDown,
    StepSkipped,
    StoreRaised,
    UsageError,
    Violation,
)
from memory_properties._base.frames import own_traceback
from memory_properties._base.report import Result
from memory_properties._engine.context import Context
from memory_properties._engine.example import Example, LawProgress
from memory_properties._engine.law import STAYS_INSIDE, Law, Script
from memory_properties._engine.machine import Machine
from memory_properties._engine.run import Executor, describe
from memory_properties._engine.scripts import other_asserts_as_failures, run_script
from memory_properties._engine.search import Search
from memory_properties._engine.subject import Interface

#: A known gap that only a search finds must not come and go with the seed, so these are tried too.
SEEDS_FOR_A_GAP = range(3)


class StoreExecutor(Executor):
    def __init__(
        self,
        context: Context,
        interface: Interface,
        machine: type[Machine[Any]],
        laws: Mapping[str, Law],
        judged: Iterable[Law],
    ) -> None:
        """`laws` are all the suite's, and `judged` those that apply under the options."""
        super().__init__(context)
        self._interface, self._machine = interface, machine
        self._laws, self._judged = laws, list(judged)
        self._gaps = frozenset(context.options.known_gaps)
        self._so_far: Mapping[str, Result] = {}
        self._pins_hold: dict[str, bool] = {}
        self._server_down: str | None = None

    def judge(self, law: Law, so_far: Mapping[str, Result]) -> Iterator[Result]:
        self._so_far = so_far
        progress = LawProgress(law, self._laws)
        result = self._verdict(progress)
        if result.verdict != "pass" and (no_room := self._lack_of_room()):
            result = replace(result, verdict="error", detail=no_room, obstacle=None)
        result.examples, result.crash_states = progress.examples, progress.crash_states
        result.notes = list(dict.fromkeys(progress.notes))
        if progress.escape is not None and STAYS_INSIDE not in self._gaps:
            inside = self._laws[STAYS_INSIDE]
            if inside.name not in so_far or so_far[inside.name].verdict != "fail":
                detail = describe(progress.escape, inside)
                yield Result(inside.name, "fail", 1, detail, inside.statement)
        yield result

    def _verdict(self, progress: LawProgress) -> Result:
        law = progress.law
        result = Result(law.name, "pass", law=law.statement)
        if self._server_down is not None:
            return replace(result, verdict="error", detail=self._server_down)
        try:
            if (counterexample := self._search(progress)) is not None:
                progress.notes += counterexample.notes
                if isinstance(counterexample, StoreRaised):
                    result.raised = type(counterexample.error).__name__
                return replace(result, verdict="fail", detail=describe(counterexample, law))
            if progress.escape is not None:
                raise CannotCheck(f"Stopped by {STAYS_INSIDE}:\n{describe(progress.escape)}")
            if progress.examples == 0 and progress.missing:
                raise CannotCheck(progress.missing, "method")
            if progress.examples == 0:
                raise CannotCheck("No example could be judged: every step was left out or refused.")
        except CannotCheck as why:
            return replace(result, verdict="cannot_check", detail=str(why), obstacle=why.obstacle)
        except ServerDown as down:
            self._server_down = f"The store's server is down, or cannot be reached:\n{down}"
            return replace(result, verdict="error", detail=self._server_down)
        except UsageError as mistake:
            return replace(result, verdict="error", detail=str(mistake))
        except Exception as fault:
            detail = f"A fault in the checker, a law or an option's code:\n{own_traceback(fault)}"
            return replace(result, verdict="error", detail=detail)
        return result

    def _search(self, progress: LawProgress) -> Violation | None:
        law = progress.law
        search = Search(self.context.seed, self._shrink_seconds(law))
        progress.switched_off = self._switched_off(law)
        if law.is_machine:
            progress.plain = self._awkward_kinds(progress.switched_off)
        if not self._run_pins(progress, search):
            return search.best
        progress.generating, pinned = True, progress.examples
        generate = self._run_machine if law.is_machine else self._generate
        with suppress(BudgetSpent):
            for seed in [search.seed, *(SEEDS_FOR_A_GAP if law.name in self._gaps else ())]:
                if search.best is None:
                    search.seed = seed
                    generate(progress, search)
        if progress.examples > pinned:
            self.seeded.add(law.name)
        return search.best

    def _run_pins(self, progress: LawProgress, search: Search) -> bool:
        self._pins_hold[progress.law.name] = False
        scripts = self._scripts(progress)
        search.pins([(partial(self._run, it, progress), pin) for it in scripts for pin in it.pins])
        self._pins_hold[progress.law.name] = search.best is None and progress.escape is None
        return search.best is None

    def _run_machine(self, progress: LawProgress, search: Search) -> None:
        @contextmanager
        def searched() -> Iterator[Example]:
            with search.example(), self._example(progress) as example:
                yield example

        runs, steps = self.context.profile.machine_runs, self.context.profile.machine_steps
        search.machine(lambda: self._machine.within(searched()), runs, steps)

    def _generate(self, progress: LawProgress, search: Search) -> None:
        law = progress.law

        def try_each_script() -> None:
            scripts = self._scripts(progress)
            share = max(1, self.context.profile.examples // len({it.function for it in scripts}))
            for number, script in enumerate(it for it in scripts if it.strategies):
                if search.best is None:
                    run = partial(self._run, script, progress)
                    with suppress(Unsatisfiable):  # It assumed too much, and so judged nothing.
                        search.given(run, script.strategies, share, variant=number)

        progress.plain = self._awkward_kinds(progress.switched_off) - law.awkward_kinds
        try_each_script()
        if search.best is not None and law.name not in self._gaps:
            # Input that another law reports as broken would fail here only with some seeds.
            broken = [
                it.name for it in self._judged if it.about and not self._holds_when_pinned(it)
            ]
            if more := self._awkward_kinds(broken) - law.awkward_kinds - progress.plain:
                progress.plain |= more
                search.forget()
                try_each_script()

    def _scripts(self, progress: LawProgress) -> tuple[Script, ...]:
        """A lesson states the plain contract. Its regressions know how gaps and options bend it."""
        law = progress.law
        is_bent = progress.switched_off or progress.plain or self.context.options.bend_the_contract
        return law.scripts[1:] if law.is_lesson and is_bent else law.scripts

    def _run(self, script: Script, progress: LawProgress, /, **arguments: Any) -> None:
        with self._example(progress) as example:
            run_script(script, self._machine(example), arguments)

    @contextmanager
    def _example(self, progress: LawProgress) -> Iterator[Example]:
        law = progress.law
        try:
            with (
                Example(self.context, self._interface, progress) as example,
                suppress(StepSkipped),
                other_asserts_as_failures(),
            ):
                yield example
        except Violation as violation:
            # An escape belongs to one property. Any other goes on with its next example.
            is_anothers = STAYS_INSIDE in self._laws and law.name != STAYS_INSIDE
            if not (isinstance(violation, Escaped) and is_anothers):
                progress.examples += 1
                raise
            if STAYS_INSIDE not in self._gaps or law.name in self._gaps:
                progress.escape = progress.escape or violation
        else:
            progress.examples += example.made_a_claim

    def _switched_off(self, law: Law) -> frozenset[str]:
        """A gap is left out of the other laws. The machine also leaves out what is reported as
        broken by a law of its own, so that it fails only for something new."""
        if law.name in self._gaps:
            return frozenset()
        if not law.is_machine:
            return self._gaps
        others = (it for it in self._judged if it is not law and it.name not in self._gaps)
        return self._gaps | {it.name for it in others if not self._holds_when_pinned(it)}

    def _holds_when_pinned(self, law: Law) -> bool:
        if law.name in self._so_far and self._so_far[law.name].verdict == "pass":
            return True
        if law.name not in self._pins_hold:  # Under pytest the machine may run before the others.
            progress = LawProgress(law, self._laws, self._switched_off(law))
            with suppress(CannotCheck):
                self._run_pins(progress, Search(self.context.seed, 0))
        return self._pins_hold[law.name]

    def _awkward_kinds(self, laws: Iterable[str]) -> frozenset[str]:
        return frozenset(kind for name in laws for kind in self._laws[name].awkward_kinds)

    def _shrink_seconds(self, law: Law) -> float:
        failed = any(result.verdict == "fail" for result in self._so_far.values())
        unwanted = law.name in self._gaps or (failed and self.context.shrink_first_only)
        return 0 if unwanted else self.context.shrink_seconds

    def _lack_of_room(self) -> str | None:
        """Asked once the examples are cleared away, so a store that fills the disk still fails."""
        return self.context.sandbox.lack_of_room() if self._interface.has_directory else None
