"""Exercise p9: a right solution. Break it on purpose, and see whether `pytest` notices."""

import json
import os
from pathlib import Path


class History:
    def __init__(self, directory: Path, capacity: int) -> None:
        self._path, self._capacity = directory / "history.json", capacity
        try:
            self._texts: list[str] = json.loads(self._path.read_bytes())
        except FileNotFoundError:
            self._texts = []

    def record(self, text: str) -> None:
        self._keep([*self._texts, text][-self._capacity :])

    def forget(self, text: str) -> None:
        self._keep([each for each in self._texts if each != text])

    def recent(self) -> list[str]:
        return list(self._texts)

    def _keep(self, texts: list[str]) -> None:
        self._texts = texts
        draft = self._path.with_suffix(".tmp")
        with draft.open("w", encoding="utf-8") as file:
            json.dump(texts, file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, self._path)
