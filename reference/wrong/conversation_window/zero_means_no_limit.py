"""Takes a budget of zero for none."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "a_budget_of_zero_is_valid"


class Conversation(reference.Conversation):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        super().__init__(directory, budget or 10**9, count)
