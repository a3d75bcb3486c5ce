"""What the four models share: how a call is made, and when a back end may refuse it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any

from hypothesis.stateful import rule

from memory_properties.authoring import (
    CannotCheck,
    Example,
    Machine,
    StepSkipped,
    StoreRaised,
    same,
)
from memory_properties.frameworks._twins import Twins
from memory_properties.runner import Call


class BackendMachine(Machine[Any]):
    """A call names the ids and values that it is `given`. A back end may refuse it only if one of
    those is awkward, so a read of what it has accepted names none."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self._turns: Counter[str] = Counter()
        self._lacking: set[str] = example.context.memo.setdefault("lacking", set())

    def call(self, method: str, /, *args: object, given: object = (), **kwargs: object) -> Any:
        """A method and its async twin take turns."""
        names = self._names(method)
        self._turns[method] += 1
        return self._call(
            method, names[(self._turns[method] - 1) % len(names)], given, args, kwargs
        )

    def answers(
        self, method: str, /, *args: object, given: object = (), **kwargs: object
    ) -> Iterator[Any]:
        """The answer of the method, and then that of its async twin."""
        for name in self._names(method):
            yield self._call(method, name, given, args, kwargs)

    def expect_fields(self, got: object, expected: Mapping[str, object], of: str) -> None:
        """One at a time, so that a failure shows only the field that is wrong."""
        assert isinstance(got, dict), f"expected {of}    got {got!r:.80}"
        for name, value in expected.items():
            assert same(got.get(name), value), f"{name} of {of}:"

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def _names(self, method: str) -> list[str]:
        bridge = self.guarded.instance
        has_a_twin = isinstance(bridge, Twins) and method in bridge.METHODS
        names = [method, f"a{method}"] if has_a_twin else [method]
        return [it for it in names if it not in self._lacking] or names

    def _call(
        self, method: str, name: str, given: object, args: Any, kwargs: Mapping[str, object]
    ) -> Any:
        try:
            with self.expecting_errors() if is_plain(given) else nullcontext():
                answer = self.guarded.call(name, *args, **kwargs)
        except StoreRaised as raised:
            if not isinstance(raised.error, NotImplementedError):
                raise
            why = self.example.progress.missing[method] = f"{method} raises NotImplementedError."
            self.log("# it is not implemented")
            if method in self.example.law.needs:
                raise CannotCheck(why, "method") from None
            raise StepSkipped from None
        for missing in sorted(getattr(self.guarded.instance, "lacking", set()) - self._lacking):
            self._lacking.add(missing)
            if isinstance(last := self.example.transcript[-1], Call) and last.method == missing:
                twin = method if missing != method else f"a{method}"
                last.text = last.text.replace(f".{missing}(", f".{twin}(", 1)
            self.note(f"`{missing}` raises NotImplementedError, so only its twin is checked.")
        return answer


def is_plain(value: object) -> bool:
    """Whether no back end has a reason to refuse it."""
    if isinstance(value, dict):
        return is_plain([*value, *value.values()])
    if isinstance(value, list | tuple):
        return all(map(is_plain, value))
    if isinstance(value, str):
        return re.fullmatch("[a-z0-9]{1,39}", value) is not None
    return value is None or (isinstance(value, int) and abs(value) < 2**31)


def sample(items: list[Any], size: int = 6) -> list[Any]:
    """All of a few, or else the oldest, the newest and some between."""
    if len(items) <= size:
        return items
    return [items[number * (len(items) - 1) // (size - 1)] for number in range(size)]
