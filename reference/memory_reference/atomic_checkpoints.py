"""Kata 8: write a new file, sync it, rename it over the old one, and sync the directory."""

import json
import os
from pathlib import Path
from typing import Any


class Checkpointer:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._path = directory / "state.json"
        # Beside the checkpoint, because a rename cannot cross file systems. Always the same name,
        # so the next save reuses what a crash left behind: no `finally` runs after a kill.
        self._draft = directory / "state.json.tmp"

    def save(self, state: dict[str, Any]) -> None:
        # A state that is not JSON fails here, before any file is touched.
        data = json.dumps(state).encode()
        self._write(self._draft, data)
        # The name points at the old file or the new one, never at a mixture or at nothing.
        os.replace(self._draft, self._path)
        self._sync_directory()

    def load(self) -> dict[str, Any] | None:
        try:
            data = self._path.read_bytes()
        except FileNotFoundError:
            # Only a missing file means "nothing saved". If damage did too, the agent would start
            # afresh and save over what might have been rescued.
            return None
        state: dict[str, Any] = json.loads(data)
        return state

    def _write(self, path: Path, data: bytes) -> None:
        # A buffered file finishes a short write by itself; os.write would leave that to us.
        with path.open("wb") as file:
            file.write(data)
            file.flush()  # From Python's buffer to the kernel: fsync sees only what is there.
            # From the kernel to the disk, or the rename may get there first. A failure must
            # propagate: the kernel may have dropped the data, and a second fsync would not say so.
            # (On macOS, only fcntl's F_FULLFSYNC also empties the drive's own cache.)
            os.fsync(file.fileno())

    def _sync_directory(self) -> None:
        # A rename changes the directory, not the file. Until that is synced too, a power loss can
        # bring the old checkpoint back.
        if os.name == "nt":
            return  # os.open cannot open a directory on Windows.
        descriptor = os.open(self._directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
