"""Compacts an owner's log from a table that does not yet hold the value just logged."""

import copy
import json
from pathlib import Path
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "behaves_like_the_model"


class ScopedStore(reference.ScopedStore):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._tables: dict[Path, dict[str, Any]] = {}
        self._overwrites = 0

    def put(self, caller: Caller, key: str, value: Any) -> None:
        path, table = self._path(caller), self._load(caller)
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps({key: value}), file=file)
        self._overwrites += key in table
        if self._overwrites == 32:
            path.write_text(json.dumps(table) + "\n", encoding="utf-8")
            self._overwrites = 0
        self._tables[path] = table | {key: copy.deepcopy(value)}

    def forget(self, caller: Caller) -> None:
        super().forget(caller)
        self._tables.pop(self._path(caller), None)

    def _load(self, caller: Caller) -> dict[str, Any]:
        path = self._path(caller)
        if path not in self._tables:
            lines = path.read_bytes().splitlines() if path.exists() else []
            self._tables[path] = {key: it for line in lines for key, it in json.loads(line).items()}
        return copy.deepcopy(self._tables[path])
