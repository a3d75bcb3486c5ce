"""Kata 5: two tiers that live in memory, and a third on disk that only a yes can add to."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

Kind = Literal["preference", "remark"]


class ConsentMemory:
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        self._path = directory / "durable.json"
        self._ask = ask
        self._working: dict[str, str] = {}
        # Value and kind share a slot, so a remark cannot inherit the kind of an older preference.
        self._session: dict[str, tuple[str, Kind]] = {}
        self._durable: dict[str, str] = {}
        with suppress(FileNotFoundError):  # Not exists(), which can take a disk error for no file.
            self._durable = json.loads(self._path.read_bytes())

    def hear(self, key: str, value: str, kind: Kind) -> None:
        # Nothing is written here, not even a draft: nobody has agreed to anything yet.
        self._working[key] = value
        self._session[key] = (value, kind)

    def end_turn(self) -> None:
        self._working = {}

    def end_session(self) -> None:
        for key, (value, kind) in self._session.items():
            if kind == "preference" and self._approved(key, value):
                self._durable[key] = value
                self._save()  # Now, so that a later prompt that fails does not lose this yes.
        self._working = {}
        self._session = {}

    def withdraw(self, key: str) -> None:
        self._working.pop(key, None)
        self._session.pop(key, None)  # Or the end of the session would offer it again.
        self._durable.pop(key, None)
        self._save()

    def working(self) -> dict[str, str]:
        return dict(self._working)

    def session(self) -> dict[str, str]:
        return {key: value for key, (value, _) in self._session.items()}

    def durable(self) -> dict[str, str]:
        # A copy. Through our own dict, a caller could store a value without anyone being asked.
        return dict(self._durable)

    def _approved(self, key: str, value: str) -> bool:
        # A dismissed prompt gives None, which is not a yes. The answer is not remembered:
        # it was about this value, this time.
        return self._ask(key, value) is True

    def _save(self) -> None:
        # The only writer, and it sees only the approved tier. Rewriting the whole file leaves
        # no trace of a withdrawn or replaced value.
        self._path.write_text(json.dumps(self._durable), encoding="utf-8")
