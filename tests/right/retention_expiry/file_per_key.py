"""A compressed file for each key. A read removes an expired file; a purge reads them all."""

import hashlib
import pickle
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(slots=True)
class ExpiringStore:
    directory: Path
    clock: Callable[[], float]

    def put(self, key: str, value: str, ttl: float) -> None:
        if not 0 < ttl < float("inf"):
            raise ValueError(f"cannot keep anything for {ttl} seconds")
        self.path(key).write_bytes(zlib.compress(pickle.dumps((self.clock() + ttl, key, value))))

    def get(self, key: str) -> str | None:
        return self.read(self.path(key)).get(key)

    def keys(self) -> list[str]:
        return [key for path in list(self.directory.glob("*.z")) for key in self.read(path)]

    def purge(self) -> None:
        self.keys()

    def path(self, key: str) -> Path:
        return self.directory / f"{hashlib.sha256(key.encode()).hexdigest()}.z"

    def read(self, path: Path) -> dict[str, str]:
        if path.exists():
            deadline, key, value = pickle.loads(zlib.decompress(path.read_bytes()))
            if self.clock() < deadline:
                return {key: value}
            path.unlink()
        return {}
