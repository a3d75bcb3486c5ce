"""Compressed JSON, synced after gzip has written its trailer."""

import gzip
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
        self.archive = directory / "state.json.gz"

    def save(self, state):
        partial = self.archive.with_suffix(".partial")
        with gzip.open(partial, "wt", compresslevel=1, encoding="utf-8") as file:
            json.dump(state, file, sort_keys=True)
        sync(partial)
        os.replace(partial, self.archive)
        sync(self.archive.parent)

    def load(self):
        if not self.archive.exists():
            return None
        return json.loads(gzip.decompress(self.archive.read_bytes()))
