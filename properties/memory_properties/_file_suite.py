"""A suite for a kata whose solution is not a store: a file is examined once, and laws read that."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from memory_properties._errors import CannotCheck, UsageError, Violation
from memory_properties._law import Law
from memory_properties._machine import Machine
from memory_properties._report import Report, Result
from memory_properties._runner import Run, describe
from memory_properties._subject import Loaded, SourceFile
from memory_properties._suite import Suite


class Findings:
    """What an examination found. Each law is a function of it that may raise `Violation`."""

    examples = 1

    def shown(self) -> list[str]:
        """What a reader sees either way: with the first failure, or at the end of a pass."""
        return []


class ExaminedFile(SourceFile, ABC):
    @abstractmethod
    def examine(self, run: Run) -> Findings: ...

    def load(self) -> Loaded:
        return Loaded(self.examine)


class _FileRun(Run):
    laws_stand_alone = False  # One examination, which may use the seed, settles them all.

    def _judge(self, law: Law) -> Result:
        if "findings" not in self.memo:
            self.memo["findings"] = self.subject.load().factory(self)
        findings: Findings = self.memo["findings"]
        result = Result(law.name, "pass", findings.examples, law=law.statement)
        try:
            law.script(findings)
        except CannotCheck as cannot:
            return replace(result, verdict="cannot_check", detail=str(cannot), obstacle="store")
        except Violation as violation:
            if not self.report().failures:
                violation.transcript = findings.shown()
            return replace(result, verdict="fail", detail=describe(violation, law))
        if law is self.laws[-1] and not self.report().failures:
            result.notes = findings.shown()
        return result


class FileSuite(Suite[Any]):
    runner = _FileRun

    def __init__(self, name: str, subject: type[ExaminedFile], entry: str) -> None:
        super().__init__(name, subject, Machine)
        self.subject, self.entry = subject, entry

    def read(self, path: Path) -> ExaminedFile:
        return self.subject(path, self.entry)

    def check_file(
        self,
        path: str | os.PathLike[str],
        *,
        seed: int | None = None,
        profile: str | None = None,
        known_gaps: Mapping[str, str] | None = None,
    ) -> Report:
        """Judge the solution in a file, and report on every property."""
        options: Any = {"seed": seed, "profile": profile, "known_gaps": known_gaps}
        return self.check(self._opened(path).examine, **options)

    def tests_of_file(
        self,
        path: str | os.PathLike[str],
        *,
        seed: int | None = None,
        known_gaps: Mapping[str, str] | None = None,
    ) -> type:
        """A pytest class with one test a property. Assign it to a name that starts with `Test`."""
        return self.tests(self._opened(path).examine, seed=seed, known_gaps=known_gaps or {})

    def _opened(self, path: str | os.PathLike[str]) -> ExaminedFile:
        if not isinstance(path, str | os.PathLike) or not os.path.isfile(path):
            raise UsageError(f"{self.name} takes the path of a file, and {path!r:.80} is not one.")
        subject = self.read(Path(path).absolute())
        subject.first_load()
        return subject
