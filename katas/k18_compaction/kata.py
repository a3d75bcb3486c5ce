"""Kata 18: a history that is summarised while it is in use. The task is in README.md."""

import json
from collections.abc import Awaitable, Callable
from pathlib import Path


class History:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "history.json"

    async def append(self, text: str) -> None:
        """Add a text to the end of the history."""
        self.save([*self.load(), text])

    async def items(self) -> list[str]:
        """Give the history, oldest first."""
        return self.load()

    async def reset(self) -> None:
        """Empty the history."""
        self.save([])

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        """Replace the items with their summary, and say whether that was done."""
        items = self.load()
        if not items:
            return False
        summary = await summarise(items)
        self.save([summary])
        return True

    def load(self) -> list[str]:
        return list(json.loads(self.path.read_bytes())) if self.path.exists() else []

    def save(self, items: list[str]) -> None:
        self.path.write_text(json.dumps(items), encoding="utf-8")
