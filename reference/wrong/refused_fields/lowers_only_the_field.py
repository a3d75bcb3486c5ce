"""Lowers the field's name but not the list, so an entry "Email" never matches."""

from collections.abc import Collection
from pathlib import Path

from memory_reference import refused_fields as reference

CAUGHT_BY = "drops_refused_fields_at_any_depth"


class Notebook(reference.Notebook):
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        super().__init__(directory, keep, refuse)
        self._refuse = frozenset(refuse)
