"""Kata 15: keep every message, and choose the window in whole turns, from the latest backwards."""

import json
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Conversation:
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        if budget < 0:
            raise ValueError(f"budget must not be negative, got {budget}")
        self._path = directory / "messages.jsonl"
        self._budget = budget
        self._count = count
        # Kept apart, or it would be the first to go: it is the oldest message of all.
        self._system: list[Message] = []
        # A cut between two turns can never part a result from its call.
        self._turns: list[list[Message]] = []
        with suppress(FileNotFoundError):
            for line in self._path.read_bytes().splitlines():
                self._place(json.loads(line))

    def add(self, message: Message) -> None:
        line = json.dumps(message)  # The whole message, and not just the fields that we know.
        with self._path.open("a", encoding="utf-8") as file:
            file.write(line + "\n")
        self._place(json.loads(line))

    def window(self) -> list[Message]:
        room = self._budget - sum(map(self._count, self._system))
        kept: list[list[Message]] = []
        for turn in reversed(self._turns):
            room -= sum(map(self._count, turn))
            # The latest turn stays at any price. With no room left, a turn may still count zero.
            if room < 0 and kept:
                break  # Not `continue`: an older turn that fits would leave a hole.
            kept.append(turn)
        return deepcopy(self._system + [message for turn in reversed(kept) for message in turn])

    def _place(self, message: Message) -> None:
        if message["role"] == "system":
            self._system.append(message)
        elif message["role"] == "user":
            self._turns.append([message])
        else:
            self._turns[-1].append(message)
