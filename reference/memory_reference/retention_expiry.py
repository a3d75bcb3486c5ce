"""Kata 7: store each deadline with its value. Reads hide what has expired; a purge erases it."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


class ExpiringStore:
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        self._path = directory / "entries.json"
        self._clock = clock
        self._entries: dict[str, tuple[str, float]] = {}
        with suppress(FileNotFoundError):  # Not exists(), which can take a disk error for no file.
            stored = json.loads(self._path.read_bytes())
            self._entries = {key: (value, deadline) for key, (value, deadline) in stored.items()}

    def put(self, key: str, value: str, ttl: float) -> None:
        # Say what is allowed. Every comparison with NaN is false, so `ttl <= 0` would let it in.
        if not 0 < ttl < math.inf:
            raise ValueError(f"ttl must be positive and finite, got {ttl}")
        # A moment, not a duration: time goes on passing while the store is closed.
        self._entries[key] = (value, self._clock() + ttl)
        self._save()

    def get(self, key: str) -> str | None:
        entry = self._live().get(key)
        return None if entry is None else entry[0]

    def keys(self) -> list[str]:
        return list(self._live())

    def purge(self) -> None:
        self._entries = self._live()
        self._save()

    def _live(self) -> dict[str, tuple[str, float]]:
        # The one definition of "expired". Reads use it too, as a purge may be late or never come.
        # At the deadline itself, the entry is already gone.
        now = self._clock()
        return {key: entry for key, entry in self._entries.items() if now < entry[1]}

    def _save(self) -> None:
        # Rewriting the whole file leaves no overwritten value behind, as appending would. The
        # price is that n puts take n * n time, as n gets do. Past some thousands of entries, append
        # to a log and rewrite it only in `purge`.
        self._path.write_text(json.dumps(self._entries), encoding="utf-8")
