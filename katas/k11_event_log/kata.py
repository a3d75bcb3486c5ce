"""Kata 11: keep the events, and derive the state from them. The task is in README.md."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

State = dict[str, Any]
Event = dict[str, Any]


class EventLog:
    def __init__(
        self, directory: Path, apply: Callable[[State, Event], State], snapshot_every: int
    ) -> None:
        self.path = directory / "events.jsonl"
        self.apply = apply
        self.snapshot_every = snapshot_every

    def append(self, event: Event) -> None:
        """Add `event` to the end of the log."""
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(event) + "\n")

    def state(self) -> State:
        """Give the result of applying every event in turn, starting from {}."""
        state: State = {}
        for event in self.events():
            state = self.apply(state, event)
        return state

    def events(self) -> list[Event]:
        """Give every event ever appended, oldest first."""
        try:
            lines = self.path.read_text(encoding="utf-8").splitlines()
        except FileNotFoundError:
            return []
        return [json.loads(line) for line in lines]
