"""A queue that evicts for good the turns that no longer fit, and is saved only on close."""

import copy
import pickle
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Conversation:
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None:
        if budget < 0:
            raise ValueError("budget must not be negative")
        self.budget = budget
        self.count = count
        self.path = directory / "window.pickle"
        self.system: list[Message] = []
        self.turns: deque[list[Message]] = deque()
        self.total = 0
        if self.path.exists():
            self.system, self.turns, self.total = pickle.loads(self.path.read_bytes())

    def add(self, message: Message) -> None:
        self.total += self.count(message)
        if message["role"] == "user":
            self.turns.append([])
        target = self.system if message["role"] == "system" else self.turns[-1]
        target.append(copy.deepcopy(message))
        # Counts are never negative, so a turn that does not fit now will never fit again.
        while self.total > self.budget and len(self.turns) > 1:
            self.total -= sum(map(self.count, self.turns.popleft()))

    def window(self) -> list[Message]:
        return copy.deepcopy(self.system + [it for turn in self.turns for it in turn])

    def close(self) -> None:
        self.path.write_bytes(pickle.dumps((self.system, self.turns, self.total)))
