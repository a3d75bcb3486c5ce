"""Logs an unanswered call again as it opens, to mark the round as still open."""

import json
from collections.abc import Callable
from pathlib import Path

from memory_reference import conversation_window as reference
from memory_reference.conversation_window import Message

CAUGHT_BY = "behaves_like_the_model"


class Conversation(reference.Conversation):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        super().__init__(directory, budget, count)
        if self._turns and len(self._turns[-1][-1].get("tool_calls", ())) == 1:
            with self._path.open("a", encoding="utf-8") as file:
                file.write(json.dumps(self._turns[-1][-1]) + "\n")
