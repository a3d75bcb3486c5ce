"""Right solutions that are built differently."""

import ast
from pathlib import Path
from typing import Any


class AsPythonSource:
    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def save(self, value: Any) -> None:
        with (self._directory / "value.txt").open("x", encoding="ascii") as file:
            file.write(ascii(value))

    def load(self) -> Any:
        return ast.literal_eval((self._directory / "value.txt").read_text(encoding="ascii"))
