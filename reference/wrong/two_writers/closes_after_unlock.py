"""Releases the lock before it closes the file, so the buffered write lands after the release."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        with ExitStack() as files, self._locked():
            state = self._load()
            yield state
            files.enter_context(self._path.open("w")).write(json.dumps(state))
