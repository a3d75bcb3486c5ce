"""Kata 18: summarise with no lock held, and commit only if the history is still the same one."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path


class History:
    # Another task can run only at an `await`, and there is just one, so no lock is needed. If the
    # saves went to a thread, every change and its save would need one around them.

    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.json"
        self._items: list[str] = []
        # Counts the times that items were taken away. Comparing the items themselves would not
        # do: after a reset, the same texts can be appended again.
        self._era = 0
        with suppress(FileNotFoundError):
            self._items = json.loads(self._path.read_bytes())

    async def append(self, text: str) -> None:
        self._save([*self._items, text])

    async def items(self) -> list[str]:
        return list(self._items)

    async def reset(self) -> None:
        self._save([])
        self._era += 1

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        era, taken = self._era, len(self._items)
        if not taken:
            return False
        # Nothing has changed yet, so an error or a cancellation here leaves nothing to undo.
        summary = await summarise(list(self._items))
        if self._era != era:
            return False
        # Within an era the list only grows, so what lies past the snapshot is new.
        self._save([summary, *self._items[taken:]])
        self._era += 1
        return True

    def _save(self, items: list[str]) -> None:
        # (Overwriting in place is not safe in a crash. That is kata 8.)
        self._path.write_text(json.dumps(items), encoding="utf-8")
        self._items = items
