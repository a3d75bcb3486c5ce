"""Keeps the log open, writes every event twice to heal damage, and snapshots only in close().

A torn tail is never cut: each append starts on a new line, and events carry their number.
"""

import copy
import functools
import hashlib
import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def seal(value):
    body = json.dumps(value).encode()
    return b"\n" + hashlib.sha1(body).hexdigest().encode() + body + b"\n"


def unseal(raw):
    lines = [(line[:40], line[40:]) for line in raw.split(b"\n")[:-1]]
    return [
        json.loads(body) for mark, body in lines if hashlib.sha1(body).hexdigest().encode() == mark
    ]


class EventLog:
    def __init__(self, directory, apply, snapshot_every):
        self.apply, self.cache = apply, directory / "cache"
        self.log = (directory / "log").open("a+b", buffering=0)
        os.fsync(self.log)
        sync(directory)
        cached = unseal(self.cache.read_bytes()) if self.cache.exists() else []
        count, state = cached[0] if cached else (0, {})
        events = self.events()
        self.count, self.current = len(events), functools.reduce(apply, events[count:], state)

    def append(self, event):
        following = self.apply(self.current, copy.deepcopy(event))
        self.log.write(2 * seal([self.count, event]))
        os.fsync(self.log)
        self.count, self.current = self.count + 1, following

    def state(self):
        return copy.deepcopy(self.current)

    def events(self):
        self.log.seek(0)
        return list(dict(unseal(self.log.read())).values())

    def close(self):
        self.cache.write_bytes(seal([self.count, self.current]))
        self.log.close()
