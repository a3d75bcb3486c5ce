"""Takes a count of zero for a count that is missing."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "holds_every_turn_that_fits"


class Conversation(reference.Conversation):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        super().__init__(directory, budget, lambda it: count(it) or 1)
