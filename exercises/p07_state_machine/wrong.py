"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

import json
from pathlib import Path

from .kata import Memory


class KeepsTheFirstValue(Memory):
    """Ignores a put if the key has a value already.

    It takes two calls with one key.
    """

    def put(self, key: str, value: int) -> None:
        super().put(key, self._entries.get(key, value))


class ForgetsEverything(Memory):
    """Clears every key when it is asked to forget one.

    It is right until something is forgotten.
    """

    def forget(self, key: str) -> None:
        self._entries.clear()
        self._save()


class MindsAnUnknownKey(Memory):
    """Raises KeyError when it is asked to forget a key that it does not have.

    Does your machine ever forget something that is not there?
    """

    def forget(self, key: str) -> None:
        del self._entries[key]
        self._save()


class StartsEmpty(Memory):
    """Never reads its file.

    It is right for as long as one instance lives.
    """

    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._entries = {}


class ForgetsOnlyInMemory(Memory):
    """Does not save after forgetting, so the key comes back on reopening.

    It takes three different calls in a row.
    """

    def forget(self, key: str) -> None:
        self._entries.pop(key, None)


class SavesOnlyNewKeys(Memory):
    """Saves when a key is new, and not when its value changes.

    After reopening, it can give a value that is out of date.
    """

    def put(self, key: str, value: int) -> None:
        if key in self._entries:
            self._entries[key] = value
        else:
            super().put(key, value)


class MergesWithItsFile(Memory):
    """Adds its entries to those in the file, so that nothing is ever removed from there.

    What it has forgotten stays forgotten only for a while.
    """

    def _save(self) -> None:
        older = Memory(self._path.parent)._entries
        self._path.write_text(json.dumps(older | self._entries), encoding="utf-8")
