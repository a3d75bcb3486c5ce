"""Kata 5: nothing outlives the session without a yes. The task is in README.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal


class ConsentMemory:
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        self.path = directory / "memory.json"
        self.ask = ask
        self.tiers: dict[str, dict[str, str]] = {"working": {}, "session": {}, "durable": {}}
        with suppress(FileNotFoundError):
            self.tiers = json.loads(self.path.read_text(encoding="utf-8"))

    def hear(self, key: str, value: str, kind: Literal["preference", "remark"]) -> None:
        """Take note of something that the user said."""
        self.tiers["working"][key] = value
        self.tiers["session"][key] = value
        self.save()

    def end_turn(self) -> None:
        """Forget what only this turn needed."""
        self.tiers["working"] = {}
        self.save()

    def end_session(self) -> None:
        """Ask which preferences to keep, and forget the rest."""
        for key, value in self.tiers["session"].items():
            if self.ask(key, value) is not False:
                self.tiers["durable"][key] = value
        self.tiers["session"] = {}
        self.end_turn()

    def withdraw(self, key: str) -> None:
        """Forget `key`."""
        self.tiers["durable"].pop(key, None)
        self.save()

    def working(self) -> dict[str, str]:
        """Give what was heard this turn."""
        return self.tiers["working"]

    def session(self) -> dict[str, str]:
        """Give what was heard this session, this turn included."""
        return self.tiers["session"]

    def durable(self) -> dict[str, str]:
        """Give what was approved, in this session or an earlier one."""
        return self.tiers["durable"]

    def save(self) -> None:
        self.path.write_text(json.dumps(self.tiers), encoding="utf-8")
