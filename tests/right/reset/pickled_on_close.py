"""Works in memory and writes a pickle only when it is closed."""

import pickle
from collections import deque
from pathlib import Path


class SessionMemory:
    __slots__ = ("history", "named", "path")

    def __init__(self, directory: Path) -> None:
        self.path = directory / "memory.pickle"
        self.named: dict[str, str] = {}
        self.history: deque[str] = deque(maxlen=5)
        if self.path.exists():
            self.named, self.history = pickle.loads(self.path.read_bytes())

    def set(self, name: str, value: str) -> None:
        self.named[name] = value

    def get(self, name: str) -> str | None:
        return self.named.get(name)

    def record(self, text: str) -> None:
        self.history.append(text)

    def recent(self) -> list[str]:
        return [*self.history]

    def reset(self) -> None:
        self.named.clear()
        self.history.clear()
        self.path.unlink(missing_ok=True)

    def close(self) -> None:
        self.path.write_bytes(pickle.dumps((self.named, self.history)))
