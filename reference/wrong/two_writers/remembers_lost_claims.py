"""Remembers which jobs are taken to save a look at the file, and misses another process's reset."""

from pathlib import Path

from memory_reference import two_writers as reference

CAUGHT_BY = "processes_see_each_others_writes"


class SharedMemory(reference.SharedMemory):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory)
        self._taken: set[str] = set()

    def claim(self, job: str) -> bool:
        if job in self._taken:
            return False
        with self._changing() as state:
            is_new = job not in state["claims"]
            state["claims"][job] = True
            self._taken.add(job)
        return is_new

    def reset(self) -> None:
        with self._locked():
            self._taken.clear()
            self._path.unlink(missing_ok=True)
