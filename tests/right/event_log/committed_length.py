"""Binary frames, and a head file that gives the committed length, their digest and the state.

Whatever lies past that length was never acknowledged, so no tail needs to be judged.
"""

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


class EventLog:
    def __init__(self, directory, apply, snapshot_every):
        self.frames, self.head, self.apply = directory / "frames", directory / "head", apply
        self.frames.touch()
        sync(directory)

    def committed(self):
        return json.loads(self.head.read_text()) if self.head.exists() else (0, 0, {})

    def append(self, event):
        length, digest, state = self.committed()
        body = json.dumps(event, ensure_ascii=False).encode()
        frame = struct.pack(">I", len(body)) + body
        head = [length + len(frame), zlib.crc32(frame, digest), self.apply(state, event)]
        with self.frames.open("r+b") as file:
            file.seek(length)
            file.write(frame)
        sync(self.frames)
        draft = self.head.with_suffix(".next")
        draft.write_text(json.dumps(head))
        sync(draft)
        draft.replace(self.head)
        sync(self.head.parent)

    def state(self):
        return self.committed()[2]

    def events(self):
        length, digest, _ = self.committed()
        raw, events = self.frames.read_bytes()[:length], []
        if zlib.crc32(raw) != digest:
            raise OSError("the frames are damaged")
        while raw:
            end = 4 + int.from_bytes(raw[:4])
            events.append(json.loads(raw[4:end]))
            raw = raw[end:]
        return events
