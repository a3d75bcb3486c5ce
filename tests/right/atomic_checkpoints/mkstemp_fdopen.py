"""mkstemp and os.fdopen: a failed save removes its draft, and opening removes those of a crash."""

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
        self.root = str(directory)
        self.target = os.path.join(self.root, "state")
        for entry in list(os.scandir(self.root)):
            if entry.name.startswith(".draft"):
                os.remove(entry.path)

    def save(self, state):
        descriptor, name = tempfile.mkstemp(prefix=".draft", dir=self.root)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(json.dumps(state).encode())
                file.flush()
                os.fdatasync(descriptor)
            os.chmod(name, 0o644)
            os.rename(name, self.target)
        except Exception:
            os.remove(name)
            raise
        sync(self.root)

    def load(self):
        if not os.path.isfile(self.target):
            return None
        with open(self.target, "rb") as file:
            return json.load(file)
