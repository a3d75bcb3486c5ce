"""An append-only log, compacted on opening. Forgetting adds a tombstone and erases nothing."""

import json
from pathlib import Path
from typing import Any


class ScopedStore:
    def __init__(self, directory: Path) -> None:
        path = directory / "log.jsonl"
        self.owners: dict[tuple[str, str], dict[str, str]] = {}
        for line in path.read_bytes().splitlines() if path.exists() else []:
            self.apply(*json.loads(line))
        self.log = path.open("w", encoding="utf-8")
        for owner, entries in self.owners.items():
            for entry in entries.items():
                print(json.dumps([*owner, *entry]), file=self.log)

    def put(self, caller: Any, key: str, value: Any) -> None:
        self.commit(*self.owner(caller), key, json.dumps(value, sort_keys=True))

    def get(self, caller: Any, key: str) -> Any:
        return json.loads(self.owners.get(self.owner(caller), {}).get(key, "null"))

    def keys(self, caller: Any) -> list[str]:
        return sorted(self.owners.get(self.owner(caller), {}), reverse=True)

    def forget(self, caller: Any) -> None:
        self.commit(*self.owner(caller))

    def close(self) -> None:
        self.log.close()

    def owner(self, caller: Any) -> tuple[str, str]:
        if not (caller.app and caller.user):
            raise ValueError("no owner")
        return caller.app, caller.user

    def commit(self, *event: str) -> None:
        print(json.dumps(event), file=self.log)
        self.apply(*event)

    def apply(self, app: str, user: str, key: str | None = None, text: str = "") -> None:
        if key is None:
            self.owners.pop((app, user), None)
        else:
            self.owners.setdefault((app, user), {})[key] = text
