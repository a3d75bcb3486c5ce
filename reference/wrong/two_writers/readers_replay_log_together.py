"""Lets readers share the lock though each advances the cache, so two threads replay one record
twice."""

import fcntl
import json
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, BinaryIO

CAUGHT_BY = "threads_read_no_half_write"


class SharedMemory:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "log.jsonl"
        self._forget(b"")

    def append(self, text: str) -> None:
        with self._caught_up(fcntl.LOCK_EX) as log:
            self._write(log, "item", text)

    def items(self) -> list[str]:
        with self._caught_up(fcntl.LOCK_SH):
            return [text for kind, text, _ in self._records if kind == "item"]

    def get(self, key: str) -> Any:
        with self._caught_up(fcntl.LOCK_SH):
            return self._value(key)

    def update(self, key: str, change: Callable[[Any], Any]) -> Any:
        with self._caught_up(fcntl.LOCK_EX) as log:
            value = change(self._value(key))
            self._write(log, "value", key, value)
        return value

    def claim(self, job: str) -> bool:
        with self._caught_up(fcntl.LOCK_EX) as log:
            if ["claim", job, None] in self._records:
                return False
            self._write(log, "claim", job)
        return True

    def reset(self) -> None:
        with self._caught_up(fcntl.LOCK_EX) as log:
            log.truncate(0)

    @contextmanager
    def _caught_up(self, mode: int) -> Iterator[BinaryIO]:
        with self._path.open("a+b") as log:  # Closing it flushes it, and then drops the lock.
            fcntl.flock(log, mode)
            log.seek(0)
            if (header := log.readline()) != self._header:
                self._forget(header)
            log.seek(self._offset)
            for line in log.readlines():
                self._records.append(json.loads(line))
                self._offset += len(line)
            yield log

    def _forget(self, header: bytes) -> None:
        self._records: list[list[Any]] = []
        self._header, self._offset = header, len(header)

    def _value(self, key: str) -> Any:
        values = {text: value for kind, text, value in self._records if kind == "value"}
        return deepcopy(values.get(key))

    def _write(self, log: BinaryIO, kind: str, text: str, value: Any = None) -> None:
        if log.tell() == 0:  # A random header tells every cache that the log has started again.
            log.write(f"{uuid.uuid4()}\n".encode())
        log.write(f"{json.dumps([kind, text, value])}\n".encode())
