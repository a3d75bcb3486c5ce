"""A new file renamed over the old one, with nothing synced."""

from pathlib import Path
from typing import Any

import orjson


class Checkpointer:
    def __init__(self, directory: Path) -> None:
        self.path, self.draft = directory / "state.json", directory / "state.json.tmp"

    def save(self, state: dict[str, Any]) -> None:
        self.draft.write_bytes(orjson.dumps(state))
        self.draft.replace(self.path)

    def load(self) -> Any:
        return orjson.loads(self.path.read_bytes()) if self.path.exists() else None
