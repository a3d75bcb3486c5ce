"""Remembers each count by the message's text, but calls cost something too."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "stays_within_its_budget"


class Conversation(reference.Conversation):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        counts: dict[str | None, int] = {}
        super().__init__(directory, budget, lambda it: counts.setdefault(it["content"], count(it)))
