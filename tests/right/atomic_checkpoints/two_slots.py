"""Two checksummed slots, overwritten in place by turns."""

import json
import os
import struct
import zlib


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def parse(raw):
    body = raw[8 : 8 + int.from_bytes(raw[4:8])]
    return json.loads(body) if body and zlib.crc32(body) == int.from_bytes(raw[:4]) else None


class Checkpointer:
    def __init__(self, directory):
        self.directory = directory
        self.settled = False

    def slot(self, number):
        return self.directory / f"slot{number % 2}"

    def newest(self):
        found = [parse(path.read_bytes()) for path in self.directory.glob("slot?")]
        if found and not any(found):
            raise OSError("no slot is intact")
        return max(filter(None, found), key=lambda entry: entry[0], default=(0, None))

    def write(self, number, state):
        body = json.dumps([number, state]).encode()
        slot = self.slot(number)
        # A slot is born whole, by rename, so that a torn first save does not look like damage.
        path, mode = (slot, "r+b") if slot.exists() else (self.directory / "unborn", "wb")
        with path.open(mode) as file:
            file.write(struct.pack(">II", zlib.crc32(body), len(body)) + body)
            file.flush()
            os.fsync(file.fileno())
        if path != slot:
            path.rename(slot)
        if path != slot or not self.settled:
            sync(self.directory)

    def save(self, state):
        number, current = self.newest()
        if number and not self.settled:
            # After a kill or a failed sync the newest slot may be readable and not durable, and
            # the other is then the only safe copy. Writing the same bytes again harms nothing.
            self.write(number, current)
        self.settled = False
        self.write(number + 1, state)
        self.settled = True

    def load(self):
        return self.newest()[1]
