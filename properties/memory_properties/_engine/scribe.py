"""Writes a transcript from which `kata debug` can make a script: nothing in it is abridged.

Each of its lines is `CODE` and an object in JSON. There is one before a call, one after it, and at
the end of a failure one with the claim. `memory_dojo/debugging/script.py` reads them.
"""

import json
import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from datetime import date
from inspect import iscoroutinefunction, signature, unwrap
from pathlib import Path
from typing import Any

from memory_properties._base.calls import Call
from memory_properties._base.display import CODE
from memory_properties._base.errors import StoreRaised, Violation
from memory_properties._base.values import copied, in_order, same

ANSWER = -1  # In place of an argument's position.


class Scribe:
    """One for each example."""

    def __init__(self, protocol: type) -> None:
        self._protocol = protocol
        #: What the method of the last call is declared to return.
        self._returns: object = None
        #: The script's name for each id that a store has chosen, since it may choose anew.
        self._ids: dict[str, str] = {}
        #: Statements for the top of the script, and for just before the call.
        self._once: set[str] = set()
        self._first: list[str] = []
        #: What the last call was given and gave, by position, each with a copy from that time.
        self._shared: dict[int, tuple[object, object]] = {}
        #: Each callback that takes no argument, such as a clock, and what it gave last.
        self._gauges: dict[str, tuple[Callable[[], object], object]] = {}
        #: What each store left in its directory when it was closed.
        self.left: dict[str, object] = {}

    @property
    def imports(self) -> list[str]:
        """What the literals since the last line need."""
        return sorted(self._once)

    def before(self, call: Call) -> str:
        changed = [at for at, (now, then) in self._shared.items() if not same(now, then)]
        args = [self.literal(it, call.store) for it in call.args]
        args += [f"{name}={self.literal(it)}" for name, it in call.kwargs.items()]
        line: dict[str, object] = {"store": call.store, "args": args, "changed": changed}
        if call.entry:
            line |= {"opens": call.entry, "new_process": call.in_a_new_process}
            if call.args and isinstance(directory := call.args[0], Path):
                files = listing(directory)
                line |= {} if self.left.get(call.store) == files else {"files": files}
        elif any(map(iscoroutinefunction, vars(self._protocol).values())):
            line["is_awaited"] = True
        declared = getattr(getattr(self._protocol, call.method, None), "__annotations__", {})
        self._returns = declared.get("return")
        self._read_the_gauges()
        return self._line(method=call.method, **line)

    def follow(
        self, make: Callable[..., object], args: tuple[object, ...], log: Callable[[str], None]
    ) -> object:
        """Make the call, and then log how it ended and what its callbacks answered."""
        args = tuple(map(self._noting, args))
        self._shared = {at: (it, copied(it)) for at, it in enumerate(args)}
        try:
            answer = make(*args)
        except Violation as violation:
            error = violation.error if isinstance(violation, StoreRaised) else None
            log(self._line(answer=None, raised=error and type(error).__name__))
            raise
        self._shared[ANSWER] = answer, copied(answer)
        if self._returns is str and isinstance(answer, str):
            name = self._ids.setdefault(answer, f"id_{len(self._ids) + 1}")
            log(self._line(answer=None, raised=None, target=name))
        else:
            log(self._line(answer=self._returns and _digest(answer), raised=None))
        return answer

    def claim(self, violation: Violation) -> str:
        kinds = [it for it in violation.allowed if isinstance(it, type)]
        allowed = [*dict.fromkeys(map(self.literal, violation.allowed))]
        return self._line(allowed=allowed, got=None if kinds else _digest(violation.got))

    def _line(self, **fields: object) -> str:
        line = CODE + json.dumps({**fields, "once": sorted(self._once), "first": self._first})
        self._once, self._first = set(), []
        return line

    def literal(self, value: Any, store: str = "") -> str:
        match value:
            case dict():
                pairs = (f"{self.literal(key)}: {self.literal(it)}" for key, it in value.items())
                return "{" + ", ".join(pairs) + "}"
            case list():
                return "[" + ", ".join(map(self.literal, value)) + "]"
            case tuple() if type(value) is tuple:
                return "(" + ", ".join(map(self.literal, value)) + "," * (len(value) == 1) + ")"
            case str() if value in self._ids:
                return self._ids[value]
            case str() if len(value) > 40 and value == value[0] * len(value):
                return f"{value[0]!r} * {len(value)}"
            case float() if not math.isfinite(value):
                return f"float('{value}')"
            case date():
                self._imported(date)
                return repr(value).removeprefix("datetime.")
            case Path():
                return f"{store}_directory".removeprefix("store_")
            case _ if _is_importable(value):
                return self._imported(unwrap(value))
            case _ if callable(value):
                return self._replayed(value)
            case _ if is_dataclass(value) or isinstance(value, BaseException | deque):
                self._imported(type(value))
        return "object()" if type(value) is object else repr(value)

    def _imported(self, value: Any) -> str:
        if value.__module__ != "builtins":
            self._once.add(f"from {value.__module__} import {value.__name__}")
        return str(value.__name__)

    def _replayed(self, callback: Callable[..., object]) -> str:
        name = _name(callback)
        self._once.add(
            f"{name} = Replay({name!r}{', is_async=True' * iscoroutinefunction(callback)})"
        )
        if not signature(callback).parameters:
            self._gauges.setdefault(name, (callback, None))
        return name

    def _read_the_gauges(self) -> None:
        """Even if this solution never looks: a mended one may."""
        for name, (gauge, last) in self._gauges.items():
            if (now := gauge()) != last:
                self._gauges[name] = gauge, now
                self._first.append(f"{name}.gives({self.literal(now)})")

    def _noting(self, value: Any) -> object:
        if isinstance(value, dict) and any(map(callable, value.values())):
            return {key: self._noting(it) for key, it in value.items()}
        if not callable(value) or _is_importable(value) or _name(value) in self._gauges:
            return value

        @contextmanager
        def noted(args: tuple[object, ...]) -> Iterator[list[object]]:
            given, answer = ", ".join(map(self.literal, args)), list[object]()
            try:
                yield answer
            except Exception as error:
                self._first.append(f"{_name(value)}.raises({self.literal(error)}, {given})")
                raise
            self._first.append(f"{_name(value)}.gives({self.literal(answer[0])}, {given})")

        def callback(*args: object) -> object:
            with noted(args) as answer:
                answer.append(value(*args))
            return answer[0]

        async def awaited(*args: object) -> object:
            with noted(args) as answer:
                answer.append(await value(*args))
            return answer[0]

        return awaited if iscoroutinefunction(value) else callback


def listing(directory: Path) -> dict[str, object]:
    """By path: a file's bytes as Latin-1 text, None for a folder, or a link's target in a list."""

    def entries() -> Iterator[tuple[Path, object]]:
        for path in sorted(directory.rglob("*")):
            if path.is_symlink():
                yield path, [os.readlink(path)]
            else:
                yield path, path.read_bytes().decode("latin-1") if path.is_file() else None

    return {path.relative_to(directory).as_posix(): content for path, content in entries()}


def _name(callback: object) -> str:
    name = getattr(callback, "__name__", "")
    return name if name.isidentifier() else "callback"


def _is_importable(value: Any) -> bool:
    original = unwrap(value) if callable(value) else None
    module = sys.modules.get(getattr(original, "__module__", ""))
    return module is not None and getattr(module, _name(original), None) is original


def _digest(answer: object) -> int:
    return hash(repr(in_order(answer)))
