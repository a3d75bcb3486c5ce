"""A store's verdict on a law: a counterexample and its cause, or why there can be no verdict."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from textwrap import indent

from memory_properties._base.errors import (
    CannotCheck,
    CannotOpen,
    ServerDown,
    StoreRaised,
    UsageError,
    Violation,
)
from memory_properties._base.frames import own_traceback
from memory_properties._base.report import Result
from memory_properties._engine.causes import trace_back
from memory_properties._engine.example import Example, LawProgress
from memory_properties._engine.finder import Finder
from memory_properties._engine.law import ERRORS_LAW, STAYS_INSIDE, Law
from memory_properties._engine.run import Executor, describe


class StoreExecutor(Executor):
    def __init__(self, finder: Finder) -> None:
        super().__init__(finder.context)
        self._finder, self.seeded = finder, finder.seeded
        #: Once there is one, no further law can be judged.
        self._obstacle: ServerDown | CannotOpen | None = None

    def judge(self, law: Law, so_far: Mapping[str, Result]) -> Iterator[Result]:
        self._finder.so_far = so_far
        result, progress = self._verdict(law)
        if result.verdict != "pass" and (no_room := self._lack_of_room()):
            result = replace(result, verdict="error", detail=no_room, obstacle=None)
        result.examples, result.crash_states = progress.examples, progress.crash_states
        result.notes = list(dict.fromkeys(progress.notes))
        result.without = sorted(progress.missing) or None
        if progress.escape is not None and STAYS_INSIDE not in self._finder.gaps:
            inside = self._finder.laws[STAYS_INSIDE]
            if inside.name not in so_far or so_far[inside.name].verdict != "fail":
                detail = describe(progress.escape, inside)
                yield Result(inside.name, "fail", 1, detail, inside.statement)
        yield result

    def _verdict(self, law: Law) -> tuple[Result, LawProgress]:
        result = Result(law.name, "pass", law=law.statement)
        progress = LawProgress(law, self._finder.laws)
        try:
            if self._obstacle is not None:
                raise self._obstacle
            progress = self._finder.begin(law)
            result = self._judged(result, progress)
        except CannotCheck as why:
            is_a_choice = why.obstacle == "method" and not self.context.is_a_learners
            detail = f"{why}\n{self._how_to_accept(progress)}" if is_a_choice else str(why)
            result = replace(result, verdict="cannot_check", detail=detail, obstacle=why.obstacle)
        except ServerDown as down:
            self._obstacle = down
            detail = f"The store's server is down, or cannot be reached:\n{down}"
            result = replace(result, verdict="error", detail=detail, obstacle="server")
        except (CannotOpen, UsageError) as mistake:
            result = replace(result, verdict="error", detail=str(mistake))
        except Exception as fault:
            detail = f"A fault in the checker, a law or an option's code:\n{own_traceback(fault)}"
            result = replace(result, verdict="error", detail=detail)
        return result, progress

    def _judged(self, result: Result, progress: LawProgress) -> Result:
        law = progress.law
        found = self._unagreed_error(progress) if law is ERRORS_LAW else self._finder.find(progress)
        self._require_a_store()
        if found and self.context.shrink_seconds:  # So it has a reader.
            found, result.follows_from = trace_back(self._finder, progress, found)
        if found is not None:
            progress.notes += found.notes
            raised = type(found.error).__name__ if isinstance(found, StoreRaised) else None
            return replace(result, verdict="fail", detail=describe(found, law), raised=raised)
        if progress.escape is not None:
            result.follows_from = STAYS_INSIDE
            raise CannotCheck(f"Stopped by {STAYS_INSIDE}:\n{describe(progress.escape)}")
        if progress.examples == 0 and progress.missing:
            raise CannotCheck(next(iter(progress.missing.values())), "method")
        if progress.examples == 0:
            raise CannotCheck("No example could be judged: every step was left out or refused.")
        return result

    def _unagreed_error(self, progress: LawProgress) -> Violation | None:
        """The other laws note such an error and go on. Under pytest they may not have run yet."""
        for law in self._finder.specific:
            progress.examples += self._finder.pinned(law).examples
        progress.generating = True  # It has no pins to run again.
        return self.context.unagreed_error

    def _how_to_accept(self, progress: LawProgress) -> str:
        needy = [it.name for it in self._finder.specific if progress.missing.keys() & {*it.needs}]
        if len(needy) == len(self._finder.specific):
            return "Every property needs it."
        names = needy if progress.law.name in needy else [progress.law.name]
        gaps = ", ".join(f'"{name}": "why"' for name in names)
        return f"If that is on purpose, accept it with known_gaps={{{gaps}}}."

    def _require_a_store(self) -> None:
        """Whatever a law has made of a factory that opens no store at all, that is an error."""
        finder, context = self._finder, self.context
        if context.class_name or context.is_a_learners:
            return
        progress = LawProgress(ERRORS_LAW, finder.laws)  # It needs no method.
        # Other trouble, such as a stray write or refused arguments, is for the laws to report.
        with suppress(Exception), Example(context, finder.interface, progress) as example:
            try:
                finder.machine(example).open()
            except StoreRaised as raised:
                problem = indent(raised.problem, "  ")
                self._obstacle = CannotOpen(f"The factory cannot open an empty store:\n{problem}")
        if self._obstacle is not None:
            raise self._obstacle

    def _lack_of_room(self) -> str | None:
        """Asked once the examples are cleared away, so a store that fills the disk still fails."""
        return self.context.sandbox.lack_of_room() if self._finder.interface.has_directory else None
