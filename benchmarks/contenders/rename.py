"""A new file renamed over the old one, with nothing synced."""

from pathlib import Path
from typing import Any

import orjson


class Checkpointer:
    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        self.path, self.draft = directory / "state.json", directory / "state.json.tmp"

    def save(self, state: dict[str, Any]) -> None:
        self.draft.write_bytes(self.encode(state))
        self.draft.replace(self.path)

    def load(self) -> Any:
        return self.decode(self.path.read_bytes()) if self.path.exists() else None
