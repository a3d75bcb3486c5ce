"""Uses the caller's `keep` collection, so the policy changes when that does."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "values_are_copied"


class Notebook(reference.Notebook):
    _keep: Any

    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        super().__init__(directory, keep, refuse)
        self._keep = keep
