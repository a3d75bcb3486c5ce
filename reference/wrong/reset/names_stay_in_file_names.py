"""Leaves an empty lock file for each name, with the name spelt out in hex."""

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def set(self, name: str, value: str) -> None:
        (self._path.parent / f"{name.encode().hex()[:200]}.lock").touch()
        super().set(name, value)
