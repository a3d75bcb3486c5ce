"""A pickle behind its own digest, which is checked before anything is unpickled."""

import hashlib
import json
import os
import pickle


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.path = directory / "state.pickle"

    def save(self, state):
        json.dumps(state)  # pickle would accept bytes and sets.
        payload = pickle.dumps(state)
        staged = self.path.with_name("staged")
        with staged.open("wb") as file:
            file.writelines([hashlib.sha256(payload).digest(), payload])
        sync(staged)
        staged.replace(self.path)
        sync(self.path.parent)

    def load(self):
        if not self.path.exists():
            return None
        raw = self.path.read_bytes()
        if hashlib.sha256(raw[32:]).digest() != raw[:32]:
            raise pickle.UnpicklingError("the checkpoint is damaged")
        return pickle.loads(raw[32:])
