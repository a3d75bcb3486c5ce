"""A worker started ahead of need. Importing Hypothesis is most of what a short check costs."""

from contextlib import suppress

from memory_dojo.checking.job import Job
from memory_dojo.checking.process import WorkerProcess

ANY_KATA = ""


class Standby:
    def __init__(self) -> None:
        self._waiting: dict[str, WorkerProcess] = {}

    def prepare(self, kata: str) -> None:
        self.close()
        self._waiting[kata] = WorkerProcess(Job(kata, solution=""))

    def start(self, job: Job) -> WorkerProcess:
        """The waiting worker if it suits, or else a new one. Either way it serves this job only."""
        if worker := self._waiting.pop(job.kata, None) or self._waiting.pop(ANY_KATA, None):
            with suppress(OSError):  # It may have been killed while it waited.
                worker.assign(job)
                return worker
            worker.__exit__()
        return WorkerProcess(job)

    def close(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1].__exit__()


#: For the first check of `kata check`.
HEAD_START = Standby()
