"""Writes its draft under the lock, but puts it in place only after the release."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from memory_reference import two_writers as reference

CAUGHT_BY = "threads_lose_no_write"


class SharedMemory(reference.SharedMemory):
    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        draft = self._path.with_name(uuid.uuid4().hex)
        with self._locked():
            state = self._load()
            yield state
            draft.write_text(json.dumps(state))
        draft.replace(self._path)
