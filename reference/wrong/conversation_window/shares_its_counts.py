"""Remembers counts on the class, though each store has its own way to count."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "instances_share_nothing"


class Conversation(reference.Conversation):
    _counts: ClassVar[dict[str, int]] = {}

    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        super().__init__(directory, budget, lambda it: self._counts.setdefault(repr(it), count(it)))
