"""No rename: a generation counts once an empty marker file stands beside it."""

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
        self.directory = directory

    def save(self, state):
        older = list(self.directory.iterdir())
        number = max((int(path.stem) for path in older), default=0) + 1
        body = self.directory / f"{number}.body"
        body.write_text(json.dumps(state))
        sync(body)
        sync(self.directory)
        body.with_suffix(".ok").touch()
        sync(self.directory)
        for path in older:
            path.unlink()

    def load(self):
        committed = [int(path.stem) for path in self.directory.glob("*.ok")]
        if not committed:
            return None
        return json.loads((self.directory / f"{max(committed)}.body").read_text())
