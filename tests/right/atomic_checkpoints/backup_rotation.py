"""The old checkpoint is renamed to a backup first, and is read while the new one is missing."""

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
        self.main = directory / "state.json"
        self.backup = directory / "state.bak"

    def save(self, state):
        fresh = self.main.with_suffix(".new")
        fresh.write_text(json.dumps(state))
        sync(fresh)
        if self.main.exists():
            self.main.replace(self.backup)
        fresh.replace(self.main)
        sync(self.main.parent)

    def load(self):
        for path in (self.main, self.backup):
            if path.exists():
                return json.loads(path.read_text())
        return None
