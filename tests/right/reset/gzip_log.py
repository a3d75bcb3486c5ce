"""An append-only log of gzip members, replayed on opening and truncated by a reset."""

import gzip
import json
from pathlib import Path


class SessionMemory:
    def __init__(self, directory: Path) -> None:
        self.log = (directory / "log.gz").open("a+b", buffering=0)
        self.log.seek(0)
        self.events = [json.loads(line) for line in gzip.decompress(self.log.read()).splitlines()]

    def set(self, name: str, value: str) -> None:
        self.append(name, value)

    def get(self, name: str) -> str | None:
        return dict(self.events).get(name)

    def record(self, text: str) -> None:
        self.append(None, text)

    def recent(self) -> list[str]:
        return [text for name, text in self.events if name is None][-5:]

    def reset(self) -> None:
        self.events.clear()
        self.log.truncate(0)

    def close(self) -> None:
        self.log.close()

    def append(self, name: str | None, text: str) -> None:
        self.events.append([name, text])
        self.log.write(gzip.compress(json.dumps([name, text]).encode() + b"\n"))
