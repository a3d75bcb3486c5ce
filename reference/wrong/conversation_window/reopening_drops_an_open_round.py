"""Takes a call with no result at the end of its file for the remains of a crash."""

from collections.abc import Callable
from pathlib import Path

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "survives_reopening"


class Conversation(reference.Conversation):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        super().__init__(directory, budget, count)
        if self._turns and "tool_calls" in self._turns[-1][-1]:
            self._turns[-1].pop()
