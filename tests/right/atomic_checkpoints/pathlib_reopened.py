"""The rename recipe in pathlib, syncing the draft through a second, read-only descriptor."""

import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.path = directory / "checkpoint.json"

    def save(self, state):
        draft = self.path.with_suffix(".new")
        draft.write_text(json.dumps(state, ensure_ascii=False, indent=1), encoding="utf-8")
        sync(draft)
        draft.replace(self.path)
        sync(self.path.parent)

    def load(self):
        return json.loads(self.path.read_text(encoding="utf-8")) if self.path.exists() else None
