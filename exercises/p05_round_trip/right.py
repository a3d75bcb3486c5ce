"""Right solutions that are built differently."""

import ast
from pathlib import Path
from typing import Any


class AsPythonSource:
    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def save(self, value: Any) -> None:
        (self._directory / "value.txt").write_text(ascii(value), encoding="ascii")

    def load(self) -> Any:
        saved = [*self._directory.glob("value.txt")]
        return ast.literal_eval(saved[0].read_text(encoding="ascii"))
