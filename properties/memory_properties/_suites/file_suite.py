"""A suite for a kata whose solution is not a store, but a file to examine."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from memory_properties._base.errors import UsageError
from memory_properties._base.report import Report
from memory_properties._engine.asserts import rewrite_asserts, rewrite_helpers
from memory_properties._engine.context import Context
from memory_properties._engine.file_executor import ExaminedFile, FileExecutor
from memory_properties._engine.law import Function, Law, Script
from memory_properties._engine.run import Executor
from memory_properties._suites.suite import BaseSuite


class FileSuite(BaseSuite):
    def __init__(self, name: str, subject: type[ExaminedFile], entry: str) -> None:
        super().__init__(name, subject, entry)
        self._subject = subject

    def law(self) -> Callable[[Function], Function]:
        """Add a function of the examination to the suite, as a property."""

        def add(function: Function) -> Function:
            rewrite_asserts(function)
            self._add(Law((Script(function),)))
            return function

        return add

    @property
    def laws(self) -> Mapping[str, Law]:
        return self._laws

    def executor(self, context: Context) -> Executor:
        rewrite_helpers(law.scripts[0].function for law in self._laws.values())
        return FileExecutor(context, last_law=[*self._laws][-1])

    def read(self, path: Path) -> ExaminedFile:
        return self._subject(path, self.entry)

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
