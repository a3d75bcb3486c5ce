"""Deletes the newest 500 names in one batch, and takes that for all of them."""

from memory_reference import reset as reference

CAUGHT_BY = "holds_up_with_age"


class SessionMemory(reference.SessionMemory):
    def reset(self) -> None:
        self._values = dict(list(self._values.items())[:-500])
        self._texts = []
        self._save()
