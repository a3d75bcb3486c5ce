"""The draft is filled by shutil.copyfile, which copies inside the kernel where it can."""

import json
import os
import shutil


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.scratch, self.copy, self.final = (
            directory / name for name in ("scratch", "copy", "final")
        )

    def save(self, state):
        self.scratch.write_bytes(json.dumps(state).encode())
        shutil.copyfile(self.scratch, self.copy)
        sync(self.copy)
        os.replace(self.copy, self.final)
        sync(self.final.parent)

    def load(self):
        return json.loads(self.final.read_bytes()) if self.final.exists() else None
