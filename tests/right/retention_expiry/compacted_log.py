"""An append-only log of base64 lines, which a purge compacts through a temporary file."""

import base64
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    key: str
    value: str
    written: float
    ttl: float

    def line(self) -> bytes:
        return base64.urlsafe_b64encode(json.dumps(self).encode()) + b"\n"


class ExpiringStore:
    def __init__(self, directory: Path, clock: Callable[[], float]) -> None:
        self.log, self.clock = directory / "log", clock
        self.log.touch()
        lines = self.log.read_bytes().split()
        entries = [Entry(*json.loads(base64.urlsafe_b64decode(line))) for line in lines]
        self.latest = {entry.key: entry for entry in entries}

    def put(self, key: str, value: str, ttl: float) -> None:
        if not (ttl > 0 and math.isfinite(ttl)):
            raise ValueError("bad ttl")
        self.latest[key] = Entry(key, value, self.clock(), ttl)
        with self.log.open("ab") as file:
            file.write(self.latest[key].line())

    def get(self, key: str) -> str | None:
        return self.latest[key].value if self.visible(key) else None

    def keys(self) -> list[str]:
        return sorted(filter(self.visible, self.latest))

    def purge(self) -> None:
        draft = self.log.with_suffix(".new")
        draft.write_bytes(b"".join(self.latest[key].line() for key in self.keys()))
        draft.replace(self.log)

    def visible(self, key: str) -> bool:
        entry = self.latest.get(key)
        return entry is not None and self.clock() - entry.written < entry.ttl
