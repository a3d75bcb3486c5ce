"""The first draft: write over the only copy, and sync nothing."""

from pathlib import Path
from typing import Any

import orjson


class Checkpointer:
    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        self.path = directory / "state.json"

    def save(self, state: dict[str, Any]) -> None:
        self.path.write_bytes(self.encode(state))

    def load(self) -> Any:
        return self.decode(self.path.read_bytes()) if self.path.exists() else None
