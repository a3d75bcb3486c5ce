"""Numbered checkpoints in a subdirectory, of which the newest three are kept."""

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
        self.folder = directory / "generations"
        self.folder.mkdir(exist_ok=True)
        sync(directory)

    def numbers(self):
        return sorted(int(name) for name in os.listdir(self.folder) if name.isdigit())

    def save(self, state):
        incoming = self.folder / "incoming"
        incoming.write_text(json.dumps(state))
        sync(incoming)
        incoming.rename(self.folder / str(max(self.numbers(), default=0) + 1))
        sync(self.folder)
        for number in self.numbers()[:-3]:
            os.unlink(self.folder / str(number))

    def load(self):
        numbers = self.numbers()
        return json.loads((self.folder / str(numbers[-1])).read_text()) if numbers else None
