"""Quietly raises a negative budget to zero."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "refuses_a_negative_budget"


class Conversation(reference.Conversation):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        super().__init__(directory, max(budget, 0), count)
