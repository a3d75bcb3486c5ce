"""One compressed file an event, some with a snapshot inside. The state is folded on demand."""

import gzip
import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class EventLog:
    def __init__(self, directory, apply, snapshot_every):
        self.directory, self.apply, self.every = directory, apply, snapshot_every
        sync(directory)
        self.count = len(list(directory.glob("*.gz")))

    def entry(self, number):
        return json.loads(gzip.decompress((self.directory / f"{number}.gz").read_bytes()))

    def append(self, event):
        entry, following = {"event": event}, self.apply(self.state(), event)
        if (self.count + 1) % self.every == 0:
            entry["state"] = following
        incoming = self.directory / "incoming"
        incoming.write_bytes(gzip.compress(json.dumps(entry).encode(), mtime=0))
        sync(incoming)
        incoming.rename(self.directory / f"{self.count + 1}.gz")
        sync(self.directory)
        self.count += 1

    def state(self):
        base = self.count - self.count % self.every
        state = self.entry(base)["state"] if base else {}
        for number in range(base, self.count):
            state = self.apply(state, self.entry(number + 1)["event"])
        return state

    def events(self):
        return [self.entry(number + 1)["event"] for number in range(self.count)]
