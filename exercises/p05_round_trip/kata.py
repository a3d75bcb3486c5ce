"""Exercise p5: a right solution. Break it on purpose, and see whether `pytest` notices."""

import json
from pathlib import Path
from typing import Any


class Shelf:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "value.json"

    def save(self, value: Any) -> None:
        self._path.write_text(json.dumps(value), encoding="utf-8")

    def load(self) -> Any:
        try:
            return json.loads(self._path.read_bytes())
        except FileNotFoundError:
            raise LookupError("nothing has been saved") from None
