"""Exercise p5: a right solution. Break it on purpose, and see whether `pytest` notices."""

import json
from pathlib import Path
from typing import Any


class Shelf:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "value.json"

    def save(self, value: Any) -> None:
        with self._path.open("x", encoding="utf-8") as file:
            json.dump(value, file)

    def load(self) -> Any:
        return json.loads(self._path.read_bytes())
