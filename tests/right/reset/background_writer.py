"""Hands its writes to a thread, and waits for that only in `reset` and `close`."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


class SessionMemory:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "memory.json"
        self.writer = ThreadPoolExecutor(max_workers=1)
        self.named: dict[str, str] = {}
        self.history: list[str] = []
        if self.path.exists():
            self.named, self.history = json.loads(self.path.read_bytes())

    def set(self, name: str, value: str) -> None:
        self.named[name] = value
        self.write_soon()

    def get(self, name: str) -> str | None:
        return self.named.get(name)

    def record(self, text: str) -> None:
        self.history = [*self.history[-4:], text]
        self.write_soon()

    def recent(self) -> list[str]:
        return [*self.history]

    def reset(self) -> None:
        self.named, self.history = {}, []
        self.writer.submit(self.path.unlink, missing_ok=True).result()

    def close(self) -> None:
        self.writer.shutdown()

    def write_soon(self) -> None:
        self.writer.submit(self.path.write_bytes, json.dumps([self.named, self.history]).encode())
