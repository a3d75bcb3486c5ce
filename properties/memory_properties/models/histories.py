"""Kata 18's model, its summarisers, and a machine that keeps a store beside the model."""

from asyncio import CancelledError
from collections.abc import Awaitable, Callable
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import Example, Machine, Text, expect_error, same, step
from memory_properties.strategies import texts

Summarise = Callable[[list[str]], Awaitable[str]]

#: Each is an error that a store may be catching for a reason of its own.
ERRORS: list[type[Exception]] = [RuntimeError, ValueError, KeyError, OSError, TimeoutError]


class Model:
    """In a race, another call can come in only at the one `await`."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.era = 0

    def append(self, text: str) -> None:
        self.texts.append(text)

    def items(self) -> list[str]:
        return self.texts

    def reset(self) -> None:
        self.texts, self.era = [], self.era + 1

    async def compact(self, summarise: Summarise) -> bool:
        taken, era = len(self.texts), self.era
        if not taken:
            return False
        summary = await summarise(self.texts.copy())
        if self.era != era:
            return False
        self.texts[:taken], self.era = [summary], era + 1
        return True


async def summarise(items: list[str]) -> str:
    """The summary shows what it was made from."""
    return f"<{' '.join(items)}>"


async def give_the_first(items: list[str]) -> str:
    """Of a single item, this leaves a history that looks as it did."""
    return items[0]


async def pop_the_last(items: list[str]) -> str:
    """A summariser may use its list as it likes, as one does that adds a prompt to it."""
    return items.pop()


async def fail(items: list[str]) -> str:
    raise RuntimeError("the model is overloaded")


async def get_cancelled(items: list[str]) -> str:
    """In a race, this has the task that called `compact` cancelled."""
    raise CancelledError


class Summariser:
    """Notes what it is asked, and then gives a fixed answer or raises it."""

    def __init__(self, answer: str | Exception) -> None:
        self.answer = answer
        self.asked: list[list[str]] = []
        #: The very lists that it was given.
        self.given: list[list[str]] = []

    async def summarise(self, items: list[str]) -> str:
        self.asked.append(items.copy() if isinstance(items, list) else items)
        self.given.append(items)
        if isinstance(self.answer, Exception):
            raise self.answer
        return self.answer


ASKED = "what summarise was given, call by call:"


class Compacting(Machine[Any]):
    """With one call at a time, the model is a list."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.texts: list[str] = []

    @rule(text=texts)
    @step
    def append(self, text: Text) -> None:
        self.store.append(text)
        self.texts.append(text)

    @rule()
    @step
    def items(self) -> None:
        assert same(self.store.items(), self.texts)

    @rule()
    @step(relies_on="reset_empties_the_history")
    def reset(self) -> None:
        self.store.reset()
        self.texts = []

    @rule(summary=texts)
    @step(relies_on="compact_replaces_the_items")
    def compact_to(self, summary: Text) -> None:
        summariser, snapshots = Summariser(summary), [self.texts] * bool(self.texts)
        assert same(self.store.compact(summariser.summarise), bool(self.texts))
        assert same(summariser.asked, snapshots), ASKED
        self.texts = [summary] * bool(self.texts)

    @rule(error=st.sampled_from(ERRORS))
    @step(relies_on="a_failed_summary_loses_nothing")
    def fail_to_compact(self, error: type[Exception]) -> None:
        summariser = Summariser(error("the model is overloaded"))
        if self.texts:
            expect_error(lambda: self.store.compact(summariser.summarise), error)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        self.items()
