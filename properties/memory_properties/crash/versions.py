"""The model of any store whose writes each replace its whole content, atomically and durably."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from memory_properties._base.display import show, show_alternatives
from memory_properties._base.errors import FailedAssert, StepSkipped
from memory_properties._base.values import same
from memory_properties._engine.asserts import claims
from memory_properties._engine.example import Example
from memory_properties.crash.driver import Steps
from memory_properties.crash.machine import CrashMachine

S = TypeVar("S")
T = TypeVar("T")

MOST_UNSEEN = 8


@dataclass(frozen=True)
class Versions(Generic[T]):
    #: What a read may give now.
    visible: tuple[T, ...]
    #: What it may give after a crash: the last acknowledged content, then those in flight.
    durable: tuple[T, ...]
    #: Everything that the store has ever been asked to hold.
    ever: tuple[T, ...]
    #: The answers that have ruled out versions since the last write or crash.
    clues: tuple[object, ...] = ()
    #: Whether a crash may take the store back to any earlier content, as long as that is whole.
    may_lose_writes: bool = False

    def showing(self, visible: tuple[T, ...], *clues: object) -> Self:
        return type(self)(visible, self.durable, self.ever, clues, self.may_lose_writes)

    def writing(self, new: tuple[T, ...]) -> Self:
        visible, durable, ever = self.visible + new, self.durable + new, self.ever + new
        return type(self)(visible, durable, ever, (), self.may_lose_writes)

    def holding(self, new: tuple[T, ...]) -> Self:
        return type(self)(new, new, self.ever, (), self.may_lose_writes)

    def crashed(self) -> Self:
        return self.showing(self.ever if self.may_lose_writes else self.durable)


class VersionedMachine(CrashMachine[S, Versions[T]]):
    def __init__(self, example: Example, empty: T) -> None:
        super().__init__(example, Versions((empty,), (empty,), (empty,)))

    @contextmanager
    def writing(self, change: Callable[[T], T]) -> Iterator[None]:
        """Around a writing call. `change` gives the new content, and leaves the old one alone."""
        old = self.model
        new = tuple(map(change, old.visible))
        self.model = old.writing(new)
        try:
            yield
        except StepSkipped:
            self.model = old
            raise
        self.model = self.model.holding(new)
        self.mark("ack")

    def crash_once(self, script: Steps, choice: int) -> None:
        super().crash_once(script, choice)
        # Each crash that no read follows doubles what the store may hold, so look now and then.
        if len(self.model.visible) > MOST_UNSEEN:
            self.assert_matches_model()
            self.model = self.model.showing(self.model.visible[:1])

    def observe(self, got: object, *, or_older: bool = False) -> None:
        """Judge the store's whole content, as Json. `or_older` asks only that it be whole."""
        if or_older:
            self.model = self.model.showing(self.model.ever)
        self.observe_part(got, lambda whole: whole)
        self.model = self.model.showing(self.model.visible[:1], *self.model.clues)

    def observe_part(self, got: object, part: Callable[[T], object]) -> None:
        """Judge one read of several. Those that follow must come from the same version."""
        versions, clues = self.model.visible, self.model.clues
        allowed = tuple(map(part, versions))
        found = tuple(it for it, answer in zip(versions, allowed, strict=True) if same(got, answer))
        if not claims.held(found):
            problem = show_alternatives(got, allowed) + _reasons(clues)
            raise FailedAssert(problem).expecting(allowed, got)
        if len(found) < len(versions):
            self.model = self.model.showing(found, *clues, got)

    def tolerate_lost_writes(self) -> None:
        """For a law that asks only that the content be whole after a crash, however old it is."""
        self.model = replace(self.model, may_lose_writes=True)


def _reasons(clues: tuple[object, ...]) -> str:
    return "".join(f"\nsince an earlier read gave {show(clue)}" for clue in clues[-1:])
