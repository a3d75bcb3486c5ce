"""JSON streamed into a NamedTemporaryFile, with leftovers swept after each save."""

import contextlib
import json
import os
import tempfile


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.directory = directory

    def save(self, state):
        with tempfile.NamedTemporaryFile(
            "w", dir=self.directory, suffix=".part", delete=False
        ) as file:
            json.dump(state, file)
            file.flush()
            os.fsync(file)
        os.replace(file.name, self.directory / "latest")
        sync(self.directory)
        for leftover in self.directory.glob("*.part"):
            leftover.unlink()

    def load(self):
        with contextlib.suppress(FileNotFoundError), open(self.directory / "latest") as file:
            return json.load(file)
        return None
