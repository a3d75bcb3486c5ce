"""A list of statements, and a base64 file for each approved key. A failed prompt is a no."""

import base64
import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Statement(NamedTuple):
    key: str
    value: str
    kind: str
    turn: int


class ConsentMemory:
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        self.directory, self.ask = directory, ask
        self.statements: list[Statement] = []
        self.turn = 0

    def hear(self, key: str, value: str, kind: str) -> None:
        self.statements.append(Statement(key, value, kind, self.turn))

    def end_turn(self) -> None:
        self.turn += 1

    def end_session(self) -> None:
        latest = {said.key: said for said in self.statements}
        for key, value, kind, _ in reversed(latest.values()):
            try:
                agreed = kind == "preference" and self.ask(key, value)
            except Exception:
                continue
            if agreed is True:
                self.path(key).write_bytes(base64.b64encode(json.dumps([key, value]).encode()))
        self.statements.clear()

    def withdraw(self, key: str) -> None:
        self.statements = [said for said in self.statements if said.key != key]
        self.path(key).unlink(missing_ok=True)

    def working(self) -> dict[str, str]:
        return {said.key: said.value for said in self.statements if said.turn == self.turn}

    def session(self) -> dict[str, str]:
        return {said.key: said.value for said in self.statements}

    def durable(self) -> dict[str, str]:
        files = self.directory.glob("*.b64")
        return dict(json.loads(base64.b64decode(path.read_bytes())) for path in files)

    def path(self, key: str) -> Path:
        return self.directory / f"{hashlib.sha256(key.encode()).hexdigest()}.b64"
