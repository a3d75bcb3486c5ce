"""Kata 10: refuse any version but our own, and migrate in memory with one write at the end."""

import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

State = dict[str, Any]
Steps = Mapping[int, Callable[[State], State]]


class StateFile:
    def __init__(self, directory: Path, version: int) -> None:
        # No check here: whoever wants to migrate an old file has to be able to open it.
        self._directory = directory
        self._path = directory / "state.json"
        self._version = version

    def save(self, state: State) -> None:
        self.load()  # What we cannot read we must not replace: it may be a newer program's work.
        self._write(self._version, state)

    def load(self) -> State | None:
        stored = self._read()
        if stored is None:
            return None
        version, state = stored
        if version != self._version:
            raise ValueError(f"state.json is at version {version}, not {self._version}")
        return state

    def migrate(self, steps: Steps) -> None:
        stored = self._read()
        if stored is None or stored[0] == self._version:
            return
        version, state = stored
        if version > self._version:
            raise ValueError(f"state.json is at version {version}, newer than {self._version}")
        # The data and its version change in one write, so no crash can make a step run twice on
        # the same data, and a step that raises leaves nothing to undo.
        self._write(self._version, self._upgrade(state, version, steps))

    def _upgrade(self, state: State, version: int, steps: Steps) -> State:
        for number in range(version, self._version):
            # Asked, not caught: `except KeyError` would also hide a KeyError from inside a step.
            if number not in steps:
                raise ValueError(f"no step from version {number} to {number + 1}")
            state = steps[number](state)
        return state

    def _read(self) -> tuple[int, State] | None:
        try:
            # Bad UTF-8 and bad JSON both raise a kind of ValueError, which is the refusal we want.
            return self._unwrap(json.loads(self._path.read_text(encoding="utf-8-sig")))
        except FileNotFoundError:
            # Not exists(), which can take a disk error for no file: `save` would skip its check.
            return None

    def _unwrap(self, document: Any) -> tuple[int, State]:
        if not isinstance(document, dict) or not isinstance(document.get("state"), dict):
            raise ValueError("state.json holds no state")
        # Not isinstance, which takes True for an int, and not ==, which takes 3.0 for 3.
        if type(document.get("schema_version")) is not int:
            raise ValueError("state.json has no integer schema_version")
        return document["schema_version"], document["state"]

    def _write(self, version: int, state: State) -> None:
        self._replace(json.dumps({"schema_version": version, "state": state}).encode())
        self._sync_directory()

    def _replace(self, data: bytes) -> None:
        # Kata 8's recipe.
        draft = self._directory / "state.json.tmp"
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, self._path)

    def _sync_directory(self) -> None:
        if os.name == "nt":
            return  # os.open cannot open a directory on Windows.
        descriptor = os.open(self._directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
