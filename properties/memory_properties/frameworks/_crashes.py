"""The laws that `crashes=True` adds. Each call has to be atomic, and durable once it returns."""

from collections.abc import Sequence
from typing import Any

from memory_properties.authoring import CannotCheck, Example, Suite, VersionedMachine, copied
from memory_properties.frameworks._machine import BackendMachine
from memory_properties.races import Op


class Crashing(VersionedMachine[Any, object]):
    """The other laws hold a back end to its model. Here the versions that it may go back to are
    what it answered itself after each of the same writes, with no crash."""

    def __init__(self, example: Example, writes: Sequence[Op], reads: Sequence[Op]) -> None:
        super().__init__(example, None)
        self._writes, self._reads = writes, reads

    def make(self, op: Op) -> object:
        answer = self.guarded.call(str(op.method), *op.args, **op.kwargs)
        return op.view(answer) if op.view else answer

    def read_all(self) -> object:
        return copied([self.make(it) for it in self._reads])

    def rehearse(self) -> list[object]:
        answers = [self.read_all()]
        for write in self._writes:
            self.make(write)
            answers.append(self.read_all())
        return answers

    def write_all(self, answers: Sequence[object]) -> None:
        for write, answer in zip(self._writes, answers, strict=True):
            with self.writing(lambda _, answer=answer: answer):  # type: ignore[misc]
                self.make(write)

    def recover(self) -> None:
        self.observe(self.read_all())


def add_crash_laws(suite: Suite[Any], writes: Sequence[Op], reads: Sequence[Op]) -> None:
    def crash(m: BackendMachine, *, may_lose_writes: bool) -> None:
        rehearsal, crashing = (Crashing(m.example, writes, reads) for _ in range(2))
        with m.example.unlogged(), m.expecting_errors():
            if not m.options.durable:
                raise CannotCheck("With durable=False, there is nothing for a crash to leave.")
            empty, *answers = rehearsal.rehearse()
            rehearsal.shut_down()
        crashing.model = type(crashing.model)((empty,), (empty,), (empty,))
        if may_lose_writes:
            crashing.tolerate_lost_writes()
        crashing.crash_everywhere(lambda: crashing.write_all(answers), crashing.recover)

    @suite.law(about="files")
    def a_crash_leaves_no_half_write(m: BackendMachine) -> None:
        """After a kill or a power loss it opens, and answers as it did after some whole call.

        Source: the option `crashes`.
        """
        crash(m, may_lose_writes=True)

    @suite.law(about="files")
    def acknowledged_writes_survive(m: BackendMachine) -> None:
        """No crash takes back a write or a deletion whose call has returned.

        Source: the option `crashes`.
        """
        crash(m, may_lose_writes=False)
