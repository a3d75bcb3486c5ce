"""Stores claims as values under a prefix, so a job can collide with a key."""

from memory_reference import two_writers as reference

CAUGHT_BY = "each_job_is_claimed_once"


class SharedMemory(reference.SharedMemory):
    def claim(self, job: str) -> bool:
        with self._changing() as state:
            if f"claim:{job}" in state["values"]:
                return False
            state["values"][f"claim:{job}"] = True
        return True
