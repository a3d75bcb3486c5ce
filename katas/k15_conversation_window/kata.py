"""Kata 15: as much of a conversation as fits a budget. The task is in README.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Conversation:
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        self.path = directory / "messages.jsonl"
        self.budget = budget
        self.count = count
        self.messages: list[Message] = []
        with suppress(FileNotFoundError), self.path.open(encoding="utf-8") as file:
            self.messages = [json.loads(line) for line in file]

    def add(self, message: Message) -> None:
        """Put `message` at the end of the conversation."""
        self.messages.append(message)
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(message) + "\n")

    def window(self) -> list[Message]:
        """Give the messages to send to the model, oldest first."""
        window = list(self.messages)
        total = sum(map(self.count, window))
        while total > self.budget:
            total -= self.count(window.pop(0))
        return window
