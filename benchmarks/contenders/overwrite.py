"""The first draft: write over the only copy, and sync nothing."""

from pathlib import Path
from typing import Any

import orjson


class Checkpointer:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "state.json"

    def save(self, state: dict[str, Any]) -> None:
        self.path.write_bytes(orjson.dumps(state))

    def load(self) -> Any:
        return orjson.loads(self.path.read_bytes()) if self.path.exists() else None
