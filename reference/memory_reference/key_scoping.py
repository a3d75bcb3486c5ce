"""Kata 6: one file for each owner, named by a hash of who the owner is."""

import hashlib
import json
from pathlib import Path
from typing import Any, Protocol


class Caller(Protocol):
    @property
    def app(self) -> str: ...
    @property
    def user(self) -> str: ...
    @property
    def device(self) -> str: ...


class ScopedStore:
    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def put(self, caller: Caller, key: str, value: Any) -> None:
        entries = self._load(caller)
        entries[key] = value  # Replaced whole, and never read: a value has no say in who owns it.
        self._path(caller).write_text(json.dumps(entries), encoding="utf-8")

    def get(self, caller: Caller, key: str) -> Any:
        return self._load(caller).get(key)

    def keys(self, caller: Caller) -> list[str]:
        return list(self._load(caller))

    def forget(self, caller: Caller) -> None:
        self._path(caller).unlink(missing_ok=True)

    def _load(self, caller: Caller) -> dict[str, Any]:
        # Parsed afresh each time, so no caller ever shares a list or a dict with the store. The
        # price is that each call reads all of the owner's entries, so n puts take n * n time.
        # Past some thousands of keys, give each its own file or row.
        try:
            entries: dict[str, Any] = json.loads(self._path(caller).read_bytes())
        except FileNotFoundError:
            return {}
        return entries

    def _path(self, caller: Caller) -> Path:
        # Every method comes through here, so none can skip the check. An empty id is usually a
        # failed login, and all failed logins would share one memory.
        if not caller.app or not caller.user:
            raise ValueError("a caller needs both an app and a user")
        # An id is data. As a path, "../x" leaves the directory; tidied up, "a:b" meets "a_b".
        # A hash is short and safe whatever went in, also where file names ignore letter case.
        digest = hashlib.sha256(self._owner(caller).encode()).hexdigest()
        return self._directory / f"{digest}.json"

    def _owner(self, caller: Caller) -> str:
        # Joined with ":", ("a:b", "c") and ("a", "b:c") would be one owner. JSON quotes each part.
        # The device is left out: memory follows the person.
        return json.dumps([caller.app, caller.user])
