"""Looks for a claim under one lock and writes it under another, so two callers can both win."""

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    def claim(self, job: str) -> bool:
        with self._locked():
            if job in self._load()["claims"]:
                return False
        with self._changing() as state:
            state["claims"][job] = True
        return True
