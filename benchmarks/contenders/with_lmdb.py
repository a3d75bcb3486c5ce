"""One key in LMDB, which syncs the data and then the page that points at it."""

import os
from pathlib import Path
from typing import Any

import lmdb
import orjson


def _open(path: Path) -> lmdb.Environment:
    return lmdb.open(
        str(path), subdir=False, map_size=2**28, sync=True, metasync=True, lock=False, meminit=False
    )


class Checkpointer:
    encode, decode = staticmethod(orjson.dumps), staticmethod(orjson.loads)

    def __init__(self, directory: Path) -> None:
        path, draft = directory / "state.mdb", directory / "draft.mdb"
        # LMDB neither creates its file atomically nor syncs the directory, so do both for it.
        if not path.exists():
            draft.unlink(missing_ok=True)
            with _open(draft) as empty:
                empty.sync(True)
            draft.rename(path)
        descriptor = os.open(directory, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)
        self.environment = _open(path)

    def save(self, state: dict[str, Any]) -> None:
        with self.environment.begin(write=True) as transaction:
            transaction.put(b"state", self.encode(state))

    def load(self) -> Any:
        with self.environment.begin() as transaction:
            data = transaction.get(b"state")
        return None if data is None else self.decode(data)

    def close(self) -> None:
        self.environment.close()
