"""What the scripts of `kata debug` import."""

import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from memory_dojo.debugging.saving import files_of
from memory_dojo.imports import import_folders
from memory_properties.authoring import in_order, mutate, same, show
from memory_properties.runner import AsyncRunner, WritePolicy

__all__ = ["NotRecorded", "Replay", "Stage", "awaited", "in_order", "mutate", "same"]

#: Gives what a call returns, once it has been awaited if it has to be.
awaited = AsyncRunner(None).settled


class Stage:
    """From here on the script can write only in its own folder, as in a check."""

    def __init__(self, script: str) -> None:
        path = Path(script).resolve()
        sys.path += map(str, import_folders(path))
        self.files = files_of(path)
        self._run = Path(tempfile.mkdtemp(prefix="run_", dir=self.files))
        tempfile.tempdir = str(self._run)
        WritePolicy([self._run]).__enter__()

    def directory(self, copy_of: str | None = None) -> Path:
        """A new one, so that each run starts from the same files. It is kept, to be looked at."""
        directory = Path(tempfile.mkdtemp(prefix="directory_"))
        if copy_of is not None:
            shutil.copytree(self.files / copy_of, directory, symlinks=True, dirs_exist_ok=True)
        origin = "a new directory" if copy_of is None else f"a copy of {copy_of!r}"
        print(f"The store opens {origin}: {directory}")
        return directory


class NotRecorded(BaseException):
    """Not an `Exception`, which the solution might take for the callback's own."""


class Replay:
    """Stands in for one of the checker's callbacks, and answers as that did."""

    def __init__(self, name: str, *, is_async: bool = False) -> None:
        self._name, self._is_async = name, is_async
        self._outcomes: defaultdict[str, list[object]] = defaultdict(list)
        self._last: dict[str, object] = {}

    def gives(self, answer: object, *args: object) -> None:
        if args:
            self._outcomes[repr(args)].append(answer)
        else:
            self._last[repr(args)] = answer

    raises = gives

    def __call__(self, *args: object) -> object:
        return self._awaited(args) if self._is_async else self._answer(args)

    async def _awaited(self, args: tuple[object, ...]) -> object:
        return self._answer(args)

    def _answer(self, args: tuple[object, ...]) -> object:
        key, call = repr(args), f"{self._name}({', '.join(map(show, args))})"
        if self._outcomes[key]:
            self._last[key] = self._outcomes[key].pop(0)
        if key not in self._last:
            raise NotRecorded(f"The check saw no {call} here. If you have mended it, check again.")
        if args:
            print(f"Your code calls {call}")
        if isinstance(outcome := self._last[key], BaseException):
            raise outcome
        return outcome
