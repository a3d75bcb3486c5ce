"""A checkpoint is a directory of two files, published by renaming the directory."""

import json
import os
import shutil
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

    def newest(self):
        return max((int(path.name[5:]) for path in self.directory.glob("step-*")), default=0)

    def save(self, state):
        staging = self.directory / f"staging-{uuid.uuid4().hex}"
        staging.mkdir()
        for name, part in [("keys", list(state)), ("values", list(state.values()))]:
            (staging / name).write_text(json.dumps(part))
            sync(staging / name)
        sync(staging)
        step = staging.rename(self.directory / f"step-{self.newest() + 1}")
        sync(self.directory)
        for folder in set(self.directory.iterdir()) - {step}:
            shutil.rmtree(folder)

    def load(self):
        if not self.newest():
            return None
        step = self.directory / f"step-{self.newest()}"
        keys, values = (json.loads((step / name).read_text()) for name in ("keys", "values"))
        return dict(zip(keys, values, strict=True))
