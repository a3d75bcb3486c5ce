"""Was given no directory, and leaves a file wherever the program happens to run."""

import json
from pathlib import Path

from memory_reference import preference_overwrite as reference

CAUGHT_BY = "stays_inside_its_directory"


class Preferences(reference.Preferences):
    def set(self, name: str, value: str | bool) -> None:
        super().set(name, value)
        Path("preferences.json").write_text(json.dumps(self._values), encoding="utf-8")
