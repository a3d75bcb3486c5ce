"""Kata 9: record the intent, run the tool, record the result, and never guess in between.

A call has no record (it never ran), an intent (it is in doubt) or a result (it is done).
"""

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

Execute = Callable[[str, dict[str, Any]], Any]
Lookup = Callable[[str], Any]


class CallJournal:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._recover()

    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        intent = {"args": self._fingerprint(args)}
        record = self._read(call_id)
        if record is None:
            # On disk before the effect, or a crash just after the effect would leave no trace.
            self._write(call_id, intent)
            # If this raises, the intent stays: a timeout does not say that nothing happened.
            result = execute(call_id, args)
        elif record["args"] != intent["args"]:
            raise ValueError(f"call {call_id!r} was first made with other arguments")
        elif "result" in record:  # Not record.get("result"): None and 0 are results too.
            return record["result"]
        else:
            result = self._settle(call_id, args, execute, lookup)
        # Also after a lookup, since the next retry may come without one.
        self._write(call_id, {**intent, "result": result})
        return result

    def _settle(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None
    ) -> Any:
        # The journal looks the same just before the effect and just after. Only the tool knows.
        if lookup is None:
            raise RuntimeError(f"call {call_id!r} may or may not have run")
        try:
            return lookup(call_id)
        except KeyError:  # Any other error is no answer, and must not be taken for a "no".
            return execute(call_id, args)

    def _recover(self) -> None:
        # A killed process may have renamed a record into place and not synced the directory. That
        # record can be read, yet a power loss could still take it back after we have acted on it.
        self._sync_directory()

    def _fingerprint(self, args: dict[str, Any]) -> str:
        # Compared as text, because True == 1 in Python. Sorting hides the order of keys, and adding
        # 0.0 turns -0.0 into 0.0: neither makes it another call.
        plain = json.loads(json.dumps(args), parse_float=lambda text: float(text) + 0.0)
        return json.dumps(plain, sort_keys=True)

    def _path(self, call_id: str) -> Path:
        # An id may hold "/" or "..", or differ from another only in case. Its hash does not.
        return self._directory / f"{hashlib.sha256(call_id.encode()).hexdigest()}.json"

    def _read(self, call_id: str) -> dict[str, Any] | None:
        try:
            record: dict[str, Any] = json.loads(self._path(call_id).read_bytes())
        except FileNotFoundError:
            # Not exists(), which can take a disk error for no file: the tool would run again.
            return None
        return record

    def _write(self, call_id: str, record: dict[str, Any]) -> None:
        # Kata 8's recipe. With one file a call, the cost does not grow with the journal.
        draft = self._directory / "record.tmp"
        with draft.open("wb") as file:
            file.write(json.dumps(record).encode())
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, self._path(call_id))
        self._sync_directory()

    def _sync_directory(self) -> None:
        if os.name == "nt":
            return  # os.open cannot open a directory on Windows.
        descriptor = os.open(self._directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
