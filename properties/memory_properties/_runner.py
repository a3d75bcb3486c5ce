"""Judging one subject against a suite, property by property."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from textwrap import indent
from typing import TYPE_CHECKING, Any, ClassVar

from memory_properties._errors import (
    CannotCheck,
    Dropped,
    Enough,
    Escaped,
    ServerDown,
    Violation,
)
from memory_properties._hypothesis_internals import doubts_about_seeds
from memory_properties._law import Law
from memory_properties._listener import Listener
from memory_properties._machine import Machine
from memory_properties._options import Options
from memory_properties._profiles import Profile
from memory_properties._rejections import Rejections
from memory_properties._report import Report, Result
from memory_properties._sandbox import Sandbox
from memory_properties._search import Search
from memory_properties._show import folded
from memory_properties._stand_ins import own_pools
from memory_properties._subject import Subject
from memory_properties._trial import STAYS_INSIDE, Trial

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from memory_properties._suite import Suite


@dataclass
class Tally:
    """What the examples of one property add up to."""

    #: Laws whose checks are left out of this one.
    switched_off: frozenset[str] = frozenset()
    #: The kinds of input that are kept plain, since awkward ones are known to fail.
    plain: frozenset[str] = frozenset()
    examples: int = 0
    crash_states: int | None = None
    #: The work done on crashes, in states, and whether the pinned scripts are over.
    crash_effort: int = 0
    generating: bool = False
    notes: list[str] = field(default_factory=list)
    escape: Escaped | None = None
    #: Names a method for want of which a step was left out.
    missing: str = ""


@dataclass(kw_only=True)
class Run:
    #: Whether each law can be judged apart from the others, and its pins apart from the seed.
    laws_stand_alone: ClassVar[bool] = True

    suite: "Suite[Any]"
    subject: Subject
    options: Options
    profile: Profile
    seed: int
    sandbox: Sandbox
    listener: Listener = field(default_factory=Listener)
    #: Failing is the slow path, so shrinking is capped, and can be kept to the first failure.
    shrink_seconds: float = 5.0
    shrink_first_only: bool = False
    #: For what laws find out about the subject once, such as whether its files can be read.
    memo: dict[str, Any] = field(default_factory=dict)
    rejections: Rejections = field(default_factory=Rejections)
    #: The event loop of a team's async fixture, to which its pool is tied.
    loop: "AbstractEventLoop | None" = None

    def __post_init__(self) -> None:
        self.laws = self.suite.laws_for(self.options)
        self.pools = own_pools(self.options, self.seed)
        self.results: dict[str, Result] = {}
        self._pins_hold: dict[str, bool] = {}
        self._server_down: str | None = None

    def judge_all(self) -> Report:
        for law in self.laws:
            self.judge(law)
        return self.report()

    def judge(self, law: Law) -> Result:
        """Run the pinned scripts of `law`, and then generated ones."""
        if law.name not in self.results:
            self.listener.law_started(law.name)
            self._record(self._with_gap(self._judge(law)))
        return self.results[law.name]

    def adopt(self, result: Result) -> None:
        """Take a verdict that another run of the same subject has reached."""
        self._pins_hold[result.name] = result.verdict == "pass"
        self._record(result)

    def settled_by_pins(self) -> list[Result]:
        """The verdicts in which no generated example had a part, and so no seed."""
        return [
            result
            for name, result in self.results.items()
            if self._pins_hold.get(name) is False
            or result.examples == len(self.suite.laws[name].pinned)
        ]

    def assume_pins_hold(self) -> None:
        """Let the state machine run first, with none of its checks left out."""
        self._pins_hold = dict.fromkeys(self.suite.laws, True)

    def report(self) -> Report:
        results = [self.results[law.name] for law in self.laws if law.name in self.results]
        notes = [note for result in results for note in result.notes]
        if not self.options.durable:
            notes.append("Reopening is not checked (durable=False).")
        if self.options.rejects:
            notes.append(str(self.rejections))
        notes += doubts_about_seeds()
        return Report(
            kata=self.suite.name,
            seed=self.seed,
            profile=self.profile.name,
            properties=results,
            options=self.options.described(),
            notes=[*dict.fromkeys(notes), self.suite.caveat],
        )

    def _record(self, result: Result) -> None:
        self.results[result.name] = result
        self.listener.judged(result)

    def _judge(self, law: Law) -> Result:
        result = Result(law.name, "pass", law=law.statement)
        if self._server_down is not None:
            return replace(result, verdict="error", detail=self._server_down)
        tally = Tally()
        search = Search(self.seed, self._shrink_seconds(law))
        try:
            tally.switched_off = self._switched_off(law)
            if law.is_machine:
                tally.plain = self._awkward(tally.switched_off)
            with suppress(Enough):
                if self._run_pins(law, tally, search):
                    self._generate(law, tally, search)
                    # A gap that only a search finds must not come and go with the seed.
                    for seed in range(3 if law.name in self.options.known_gaps else 0):
                        if search.best is None:
                            search.seed = seed
                            self._generate(law, tally, search)
            if search.best is not None:
                result = replace(result, verdict="fail", detail=describe(search.best, law))
                tally.notes += search.best.notes
            elif tally.escape is not None:
                raise CannotCheck(f"Stopped by {STAYS_INSIDE}:\n{describe(tally.escape)}")
            elif tally.examples == 0 and tally.missing:
                raise CannotCheck(tally.missing, "method")
            elif tally.examples == 0:
                raise CannotCheck("No example could be judged: every step was left out or refused.")
        except CannotCheck as cannot:
            result = replace(result, verdict="cannot_check", detail=str(cannot))
            result.obstacle = cannot.obstacle
        except ServerDown as down:
            self._server_down = f"The store's server is down, or cannot be reached:\n{down}"
            result = replace(result, verdict="error", detail=self._server_down)
        except Exception:
            detail = f"A fault in the checker or in an option's code:\n{traceback.format_exc()}"
            result = replace(result, verdict="error", detail=detail)
        if result.verdict != "pass" and (no_room := self._lack_of_room()):
            result = replace(result, verdict="error", detail=no_room, obstacle=None)
        if tally.escape is not None and STAYS_INSIDE not in self.options.known_gaps:
            self._blame_escape(tally.escape)
        result.examples, result.crash_states = tally.examples, tally.crash_states
        result.notes = list(dict.fromkeys(tally.notes))
        return result

    def _lack_of_room(self) -> str | None:
        """Asked once the examples are cleared away, so a store that fills the disk still fails."""
        return self.sandbox.lack_of_room() if self.suite.has_directory else None

    def _run_pins(self, law: Law, tally: Tally, search: Search) -> bool:
        script = partial(self._run_script, law, tally)
        self._pins_hold[law.name] = False
        for arguments in law.pinned:
            try:
                script(**arguments)
            except Violation as violation:
                search.found(violation)
                search.shrink_lists(script, arguments)
                return False
        self._pins_hold[law.name] = tally.escape is None
        return True

    def _generate(self, law: Law, tally: Tally, search: Search) -> None:
        tally.generating = True
        if law.is_machine:
            kind: type[Machine[Any]] = self.suite.machine

            def make() -> Machine[Any]:
                return kind.within(self._searched(law, tally, search))

            search.machine(make, self.profile.machine_runs, self.profile.machine_steps)
        elif law.given:
            script = partial(self._run_script, law, tally)
            tally.plain = self._awkward(tally.switched_off) - law.awkward_kinds
            search.given(script, law.given, self.profile.examples)
            if search.best is not None and law.name not in self.options.known_gaps:
                # Input that another law reports as broken would fail here only with some seeds.
                broken = [
                    it.name for it in self.laws if it.about and not self._holds_when_pinned(it)
                ]
                if more := self._awkward(broken) - law.awkward_kinds - tally.plain:
                    tally.plain |= more
                    search.forget()
                    search.given(script, law.given, self.profile.examples)

    def _awkward(self, laws: Iterable[str]) -> frozenset[str]:
        return frozenset(kind for name in laws for kind in self.suite.laws[name].awkward_kinds)

    def _run_script(self, law: Law, tally: Tally, /, **arguments: Any) -> None:
        with self._example(law, tally) as trial:
            machine = self.suite.machine(trial)
            law.script(machine, **arguments)
            machine.finish()

    @contextmanager
    def _searched(self, law: Law, tally: Tally, search: Search) -> Iterator[Trial]:
        with search.example(), self._example(law, tally) as trial:
            yield trial

    @contextmanager
    def _example(self, law: Law, tally: Tally) -> Iterator[Trial]:
        try:
            with Trial(self, law, tally) as trial, suppress(Dropped):
                yield trial
        except Violation as violation:
            # An escape belongs to one property. This one goes on with its other examples.
            if not isinstance(violation, Escaped) or law.name == STAYS_INSIDE:
                tally.examples += 1
                raise
            if STAYS_INSIDE not in self.options.known_gaps or law.name in self.options.known_gaps:
                tally.escape = tally.escape or violation
        else:
            tally.examples += trial.judged

    def _blame_escape(self, escape: Escaped) -> None:
        law = self.suite.laws[STAYS_INSIDE]
        if law.name not in self.results or self.results[law.name].verdict != "fail":
            self._record(Result(law.name, "fail", 1, describe(escape, law), law.statement))

    def _shrink_seconds(self, law: Law) -> float:
        failed = any(result.verdict == "fail" for result in self.results.values())
        unwanted = law.name in self.options.known_gaps or (failed and self.shrink_first_only)
        return 0 if unwanted else self.shrink_seconds

    def _switched_off(self, law: Law) -> frozenset[str]:
        """A gap is left out of the other laws. The machine also leaves out what is reported as
        broken by a law of its own, so that it fails only for something new."""
        gaps = frozenset(self.options.known_gaps)
        if law.name in gaps:
            return frozenset()
        if not law.is_machine:
            return gaps
        others = (each for each in self.laws if each is not law and each.name not in gaps)
        return gaps | {each.name for each in others if not self._holds_when_pinned(each)}

    def _holds_when_pinned(self, law: Law) -> bool:
        # Under pytest the machine may run alone, or before the others.
        if law.name not in self._pins_hold:
            with suppress(CannotCheck, Enough):
                self._run_pins(law, Tally(self._switched_off(law)), Search(self.seed, 0))
        return self._pins_hold[law.name]

    def _with_gap(self, result: Result) -> Result:
        reason = self.options.known_gaps.get(result.name)
        if reason is None or result.verdict == "error":
            return result
        if result.verdict == "pass":
            detail = f"This known gap now passes. Remove it from known_gaps. It was: {reason}"
            return replace(result, verdict="error", detail=detail)
        return replace(result, verdict="known_gap", reason=reason)


def describe(violation: Violation, law: Law | None = None) -> str:
    """The calls, what went wrong at the last one, what was printed, and the law."""
    parts = [indent("\n".join(folded(violation.transcript or [])), "  ")]
    parts.append(indent(violation.problem, "    "))
    if violation.output:
        parts.append(f"Your code printed:\n{indent(violation.output, '    ')}")
    return "\n".join(filter(None, [*parts, law.advice if law else ""]))
