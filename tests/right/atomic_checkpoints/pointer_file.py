"""States get random names, and a small CURRENT file says which one counts."""

import json
import os
import uuid


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.directory = directory
        self.pointer = directory / "CURRENT"

    def put(self, text):
        path = self.directory / uuid.uuid4().hex
        path.write_text(text)
        sync(path)
        return path

    def save(self, state):
        body = self.put(json.dumps(state))
        sync(self.directory)
        self.put(json.dumps(body.name)).replace(self.pointer)
        sync(self.directory)
        for path in set(self.directory.iterdir()) - {body, self.pointer}:
            path.unlink()

    def load(self):
        if not self.pointer.exists():
            return None
        return json.loads((self.directory / json.loads(self.pointer.read_text())).read_text())
