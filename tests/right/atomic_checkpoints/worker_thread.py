"""A worker thread does the writing while save() waits, and load() answers from memory."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.file = directory / "state.json"
        self.text = self.file.read_text() if self.file.exists() else "null"

    def store(self, text):
        with open(f"{self.file}~", "w") as draft:
            print(text, file=draft, flush=True)
            os.fsync(draft.fileno())
        shutil.move(draft.name, self.file)
        self.text = text
        sync(self.file.parent)

    def save(self, state):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(self.store, json.dumps(state)).result()

    def load(self):
        return json.loads(self.text)
