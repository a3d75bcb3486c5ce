"""An append-only log of checksummed states, started afresh at every fourth save."""

import json
import os
import zlib


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.log = directory / "states.log"
        # Zero after opening and after a failure: a tail that we did not sync is never built on.
        self.room = 0

    def save(self, state):
        body = json.dumps(state).encode()
        room, self.room = self.room, 0
        path = self.log if room else self.log.with_suffix(".fresh")
        with path.open("ab" if room else "wb") as file:
            file.write(b"%08x%s\n" % (zlib.crc32(body), body))
        sync(path)
        if not room:
            path.replace(self.log)
            sync(self.log.parent)
        self.room = room - 1 if room else 3

    def load(self):
        if not self.log.exists():
            return None
        for line in reversed(self.log.read_bytes().split(b"\n")):
            if line[:8] == b"%08x" % zlib.crc32(line[8:]):
                return json.loads(line[8:])
        raise ValueError("the log holds no intact state")
