"""Judging a solution that is not a store: its file is examined once, and each law reads that."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from memory_properties._base.errors import CannotCheck, Violation
from memory_properties._base.report import Result
from memory_properties._engine.context import Context
from memory_properties._engine.law import Law
from memory_properties._engine.run import Executor, describe
from memory_properties._engine.subject import Loaded, SourceFile


class Examination:
    """What was found in the file. Each law is a function of this that may raise `Violation`."""

    examples = 1

    def shown(self) -> list[str]:
        """What a reader sees either way: with the first failure, or at the end of a pass."""
        return []


class ExaminedFile(SourceFile, ABC):
    @abstractmethod
    def examine(self, context: Context) -> Examination: ...

    def load(self) -> Loaded:
        return Loaded(self.examine)


class FileExecutor(Executor):
    laws_stand_alone = False  # One examination, which may use the seed, settles them all.

    def __init__(self, context: Context, last_law: str) -> None:
        super().__init__(context)
        self._last_law = last_law

    @cached_property
    def _examination(self) -> Examination:
        found: Examination = self.context.subject.load().factory(self.context)
        return found

    def judge(self, law: Law, so_far: Mapping[str, Result]) -> Iterator[Result]:
        self.seeded.add(law.name)
        result = Result(law.name, "pass", self._examination.examples, law=law.statement)
        none_failed = all(earlier.verdict != "fail" for earlier in so_far.values())
        try:
            for script in law.scripts:
                script.function(self._examination)
        except CannotCheck as cannot:
            result = replace(result, verdict="cannot_check", detail=str(cannot), obstacle="store")
        except Violation as violation:
            if none_failed:
                violation.transcript = self._examination.shown()
            result = replace(result, verdict="fail", detail=describe(violation, law))
        else:
            if none_failed and law.name == self._last_law:
                result.notes = self._examination.shown()
        yield result
