"""Kata 12: each artifact is a file named by its hash, and a small manifest refers to them.

Replacing the manifest is the one step that commits. Artifacts arrive before it and leave after it.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

State = dict[str, Any]
Attachments = Mapping[str, bytes | None]


class Workspace:
    def __init__(self, directory: Path) -> None:
        # No tidying here. After a kill the manifest we see may not be durable yet, and the one that
        # a power loss would bring back still needs its artifacts.
        self._directory = directory
        self._manifest = directory / "manifest.json"

    def save(self, state: State, attach: Attachments | None = None) -> None:
        files = self._files()
        for name, content in (attach or {}).items():
            if content is None:  # Not `if not content`: an empty artifact is an artifact.
                files.pop(name, None)
            else:
                files[name] = self._store(name, content)
        if attach:
            self._sync_directory()  # Or the manifest could outlive the files that it names.
        self._commit(state, files)
        self._sweep(files)

    def load(self) -> State | None:
        state: State | None = self._read_manifest()["state"]
        return state

    def names(self) -> list[str]:
        return list(self._files())

    def read(self, name: str) -> bytes:
        return (self._directory / self._files()[name]).read_bytes()

    def _store(self, name: str, content: bytes) -> str:
        path = self._directory / self._file_name(name, content)
        try:
            path.stat()  # Enough only because a file gets this name once it is whole.
        except FileNotFoundError:
            self._replace(path, content)
        return path.name

    def _file_name(self, name: str, content: bytes) -> str:
        # Not from `name`, which may hold "../", and whose old content must stay until the commit.
        return f"{hashlib.sha256(content).hexdigest()}.blob"

    def _commit(self, state: State, files: dict[str, str]) -> None:
        self._replace(self._manifest, json.dumps({"state": state, "files": files}).encode())
        self._sync_directory()

    def _sweep(self, files: dict[str, str]) -> None:
        # All that nothing refers to, not only what this save dropped: a crash leaves orphans, and
        # a dropped file may still be another name's content.
        live = set(files.values())
        # glob can hide an error. That is safe here: what it misses, the next save sweeps.
        for path in list(self._directory.glob("*.blob")):
            if path.name not in live:
                path.unlink()

    def _files(self) -> dict[str, str]:
        return dict(self._read_manifest()["files"])

    def _read_manifest(self) -> Any:
        # Each call reads the whole list of names, and each save writes it, so n artifacts take
        # n * n time. Past some thousands, keep that list in a file that is named by its hash too.
        try:
            return json.loads(self._manifest.read_bytes())
        except FileNotFoundError:
            # Not exists(), which can take a disk error for no file: we would sweep live files.
            return {"state": None, "files": {}}

    def _replace(self, path: Path, data: bytes) -> None:
        # Kata 8's recipe. Every save reuses the one draft, so a crash cannot make drafts pile up.
        draft = self._directory / "draft.tmp"
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)

    def _sync_directory(self) -> None:
        if os.name == "nt":
            return  # os.open cannot open a directory on Windows.
        descriptor = os.open(self._directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
