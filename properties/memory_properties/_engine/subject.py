"""The thing under test: a factory that a team passed in, or a solution's source file."""

import builtins
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from memory_properties._base.display import printable
from memory_properties._base.errors import UsageError
from memory_properties._base.frames import describe_error
from memory_properties._base.ownership import solution_files
from memory_properties._engine.bridge import Bridge
from memory_properties._engine.options import as_tuple
from memory_properties._isolation.guard import WriteBlocked

MODULE = "kata_solution"
LARGEST_SOURCE = 2**20


@dataclass(frozen=True)
class Loaded:
    """One run of the subject's source."""

    factory: Callable[..., Any]
    #: These belong to a load, since an error class defined in the file is new each time.
    rejects: tuple[type[Exception], ...] = ()
    module: ModuleType | None = None

    def load(self) -> "Loaded":
        """A factory that was passed in cannot be run anew, so it is its own subject."""
        return self

    def activate(self) -> None:
        if self.module is not None:
            sys.modules[MODULE] = self.module  # pickle looks a class up by its module's name.


@dataclass(frozen=True)
class Interface:
    """What a suite expects of its stores."""

    protocol: type

    @cached_property
    def has_directory(self) -> bool:
        return "directory" in signature(self.protocol).parameters

    @cached_property
    def is_bridged(self) -> bool:
        return issubclass(self.protocol, Bridge)

    def parameters(self, method: str) -> dict[str, object]:
        """Their names and annotations."""
        return {name: hint for name, hint in self._declared(method).items() if name != "return"}

    def is_a_write(self, method: str) -> bool:
        return self._declared(method).get("return", ...) is None

    def gives_an_id(self, method: str) -> bool:
        """Whether its answer is text of the store's own choice, which later calls may pass back."""
        return self._declared(method).get("return") is str

    def _declared(self, method: str) -> dict[str, object]:
        return getattr(getattr(self.protocol, method, None), "__annotations__", {})


class Subject(Protocol):
    def load(self) -> Loaded: ...


class SourceFile:
    """A solution file. Each `load` runs it anew, so no class-level state outlives an example."""

    def __init__(self, path: Path, entry: str) -> None:
        self.path = path
        self.entry = entry
        if path.stat().st_size > LARGEST_SOURCE:
            raise UsageError(f"{path.name} is larger than 1 MB, the limit for a solution.")
        source = path.read_bytes()
        if b"\0" in source:
            raise UsageError(f"{path.name} is not UTF-8 text. Is it UTF-16? Save it as UTF-8.")
        try:
            self.code = compile(source, str(path), "exec", dont_inherit=True)
        except SyntaxError as error:
            raise UsageError(describe_syntax_error(path, error)) from None
        solution_files.add(str(path))
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # Last, so that no neighbour shadows a library.

    def __reduce__(self) -> tuple[type, tuple[Path, str]]:
        return SourceFile, (self.path, self.entry)  # Another process reads the file for itself.

    def first_load(self) -> Mapping[str, Any]:
        """Prove that the file loads and has what the kata needs, and return its `OPTIONS`."""
        try:
            names = vars(self._run())
        except (KeyboardInterrupt, WriteBlocked):
            raise
        except BaseException as error:
            raise UsageError(f"{self.path.name} does not load.\n{describe_error(error)}") from None
        if not callable(names.get(self.entry)):
            own = [name for name, it in names.items() if getattr(it, "__module__", 0) == MODULE]
            hint = f" It defines {', '.join(own)}; rename the one you meant." if own else ""
            raise UsageError(f"{self.path.name} does not define {self.entry}.{hint}")
        options = names.get("OPTIONS", {})
        if not isinstance(options, Mapping):
            raise UsageError(f"OPTIONS in {self.path.name} must be a dict, not {options!r}.")
        return options

    def load(self) -> Loaded:
        module = self._run()
        rejects = as_tuple(getattr(module, "OPTIONS", {}).get("rejects") or ())
        return Loaded(getattr(module, self.entry), rejects, module)

    def _run(self) -> ModuleType:
        module = sys.modules[MODULE] = ModuleType(MODULE)
        # Hypothesis mines every module that has a `__file__` for constants, which would make a
        # seed mean something else after each edit. As a builtin, the name still works in the file.
        vars(module)["__builtins__"] = {**vars(builtins), "__file__": str(self.path)}
        exec(self.code, vars(module))
        return module


def describe_missing(instance: object, methods: list[str], protocol: type = object) -> str:
    """Name the methods that `instance` lacks, and what it has in place of the first."""
    spare = {*dir(instance)} - {*methods, *dir(protocol)}
    text = f"{type(instance).__name__} has no method {' or '.join(map(repr, methods))}."
    for close in get_close_matches(methods[0], spare, n=1, cutoff=0.75):
        text += f" Is {close!r} meant to be {methods[0]!r}?"
    return text


def describe_syntax_error(path: Path, error: SyntaxError) -> str:
    lines = [f"{path.name}, line {error.lineno}: {type(error).__name__}: {error.msg}"]
    if error.text:
        lines.append("    " + printable(error.text.rstrip().replace("\t", " ")))
        lines.append("    " + " " * ((error.offset or 1) - 1) + "^")
    return "\n".join(lines)
