"""The draft is opened with O_DSYNC, so no file is ever passed to fsync."""

import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def synchronous(path, flags):
    return os.open(path, flags | os.O_DSYNC, 0o600)


class Checkpointer:
    def __init__(self, directory):
        self.live, self.spare = directory / "live", directory / "spare"

    def save(self, state):
        with open(self.spare, "w", encoding="ascii", opener=synchronous) as file:
            file.write(json.dumps(state))
        self.spare.rename(self.live)
        sync(self.live.parent)

    def load(self):
        return json.loads(self.live.read_text("ascii")) if self.live.exists() else None
