"""Kata 15: as much of a conversation as fits a budget. The task is in README.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Conversation:
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        self.path = directory / "messages.json"
        self.budget = budget
        self.count = count
        self.messages: list[Message] = []
        with suppress(FileNotFoundError):
            self.messages = json.loads(self.path.read_text(encoding="utf-8"))

    def add(self, message: Message) -> None:
        """Put `message` at the end of the conversation."""
        self.messages.append(message)
        self.path.write_text(json.dumps(self.messages), encoding="utf-8")

    def window(self) -> list[Message]:
        """Give the messages to send to the model, oldest first."""
        window = list(self.messages)
        total = sum(map(self.count, window))
        while total > self.budget:
            total -= self.count(window.pop(0))
        return window
