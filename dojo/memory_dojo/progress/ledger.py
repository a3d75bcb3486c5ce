"""Progress as the commands use it. Nothing here raises: bookkeeping never breaks an exercise."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from memory_dojo.catalog import Kata
from memory_dojo.display import console, text
from memory_dojo.progress import database
from memory_dojo.progress.record import Help, Record

#: Another terminal holds the lock for milliseconds. After one vain wait, there is little point.
FIRST_WAIT, LATER_WAIT = 3.0, 0.1


class Ledger:
    """The file's rows, together with this run's changes that could not be saved."""

    def __init__(self) -> None:
        self.path = database.location()
        #: One line on what is wrong with the file, while something is.
        self.trouble: str | None = None
        self._saved: dict[int, Record] = {}
        self._unsaved: list[database.Change] = []

    def records(self) -> defaultdict[int, Record]:
        """The record of each kata, by number."""
        with self._tolerating():
            self._saved = database.read(self.path, self._wait())
        records = defaultdict(Record, self._saved)
        for number, change in self._unsaved:
            records[number] = change(records[number])
        return records

    def attempted(self, kata: Kata, passed: bool) -> None:
        self._change(kata, lambda record: record.attempted(passed))

    def helped(self, kata: Kata, kind: Help) -> None:
        self._change(kata, lambda record: record.helped(kind))

    def _change(self, kata: Kata, change: Callable[[Record], Record]) -> None:
        now = int(time.time())
        self._unsaved.append((kata.number, lambda record: change(record).seen(now)))
        with self._tolerating():
            database.update(self.path, self._unsaved, self._wait())
            self._unsaved.clear()

    def _wait(self) -> float:
        return LATER_WAIT if self.trouble else FIRST_WAIT

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except database.Unusable as error:
            outcome = "was not saved" if self._unsaved else "could not be read"
            self.trouble = f"Progress {outcome}: {error}"
        else:
            if not self._unsaved:
                self.trouble = None


@contextmanager
def open_ledger() -> Iterator[Ledger]:
    """A ledger for one command, which ends with a single line if the file gave trouble."""
    ledger = Ledger()
    try:
        yield ledger
    finally:
        if ledger.trouble:
            console(stderr=True).print(text(ledger.trouble, "yellow"))
