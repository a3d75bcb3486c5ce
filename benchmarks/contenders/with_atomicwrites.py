"""atomicwrites, which syncs the new file and the directory."""

from pathlib import Path
from typing import Any

import orjson
from atomicwrites import atomic_write  # type: ignore[import-untyped]


class Checkpointer:
    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        self.path = directory / "state.json"

    def save(self, state: dict[str, Any]) -> None:
        with atomic_write(self.path, mode="wb", overwrite=True) as file:
            file.write(self.encode(state))

    def load(self) -> Any:
        return self.decode(self.path.read_bytes()) if self.path.exists() else None
