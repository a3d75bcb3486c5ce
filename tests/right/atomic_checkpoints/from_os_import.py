"""System calls bound at import time, by `from os import` and by functools.partial."""

import contextlib
import functools
import json
from os import O_CREAT, O_RDONLY, O_TRUNC, O_WRONLY, close, fsync, replace, write
from os import open as open_descriptor

flush_to_disk = functools.partial(fsync)


class Checkpointer:
    def __init__(self, directory):
        self.directory = directory

    def save(self, state):
        rest = memoryview(json.dumps(state).encode())
        with contextlib.ExitStack() as stack:
            folder = open_descriptor(self.directory, O_RDONLY)
            stack.callback(close, folder)
            file = open_descriptor(self.directory / "b", O_WRONLY | O_CREAT | O_TRUNC, 0o600)
            stack.callback(close, file)
            while rest:
                rest = rest[write(file, rest) :]
            flush_to_disk(file)
            replace(self.directory / "b", self.directory / "a")
            fsync(folder)

    def load(self):
        return next((json.loads(path.read_bytes()) for path in self.directory.glob("a")), None)
