"""Binary records in segments of eight. A count written on closing tells damage from a tear."""

import copy
import json
import os
import struct
import zlib

HEADER = struct.Struct("<II")  # A record's length and checksum.
EVENTS_PER_SEGMENT = 8


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def frame(value):
    body = json.dumps(value).encode()
    return HEADER.pack(len(body), zlib.crc32(body)) + body


def scan(data):
    """The whole records at the start of `data`, and where they end."""
    values, end = [], 0
    while end + HEADER.size <= len(data):
        length, checksum = HEADER.unpack_from(data, end)
        start = end + HEADER.size
        body = data[start : start + length]
        if not body or len(body) != length or zlib.crc32(body) != checksum:
            break
        values.append(json.loads(body))
        end = start + length
    return values, end


class EventLog:
    def __init__(self, directory, apply, snapshot_every):
        self.directory, self.apply, self.every = directory, apply, snapshot_every
        self.log = self.recover()
        self.covered, self.current = self.fetch("snapshot", default=(0, {}))
        for event in self.log[self.covered :]:
            self.current = apply(self.current, event)

    def recover(self):
        log, sealed = [], self.fetch("seal", default=0)
        segments = sorted(self.directory.glob("*.segment"), key=lambda path: int(path.stem))
        for segment in segments:
            data = segment.read_bytes()
            events, end = scan(data)
            log += events
            if end < len(data):
                if segment != segments[-1] or len(log) < sealed:
                    raise ValueError(f"{segment.name} is damaged")
                os.truncate(segment, end)
        if segments:  # A killed process may have left the last one unsynced.
            sync(segments[-1])
            sync(self.directory)
        return log

    def fetch(self, name, default):
        path = self.directory / name
        values, _ = scan(path.read_bytes() if path.exists() else b"")
        return values[0] if values else default

    def publish(self, name, value):
        draft = self.directory / "draft"
        draft.write_bytes(frame(value))
        sync(draft)
        draft.replace(self.directory / name)
        sync(self.directory)

    def append(self, event):
        event = copy.deepcopy(event)
        record, following = frame(event), self.apply(self.current, event)
        segment = self.directory / f"{len(self.log) // EVENTS_PER_SEGMENT}.segment"
        is_new = not segment.exists()
        with segment.open("ab") as file:
            file.write(record)
        sync(segment)
        if is_new:
            sync(self.directory)
        self.log.append(event)
        self.current = following
        if len(self.log) - self.covered >= self.every:
            self.publish("snapshot", [len(self.log), self.current])
            self.covered = len(self.log)

    def state(self):
        return copy.deepcopy(self.current)

    def events(self):
        return copy.deepcopy(self.log)

    def close(self):
        self.publish("seal", len(self.log))
