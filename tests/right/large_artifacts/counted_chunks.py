"""Chunks named by their hash and counted by reference. Small artifacts stay in the manifest."""

import hashlib
import json
import os
from collections import Counter

CHUNK = 2**20
LARGEST_INLINE = 256


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def publish(path, data):
    draft = path.with_name("draft")
    draft.write_bytes(data)
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def chunks_of(entry):
    """An entry is a list of chunk names, or a small content in hex."""
    return entry if isinstance(entry, list) else []


class Workspace:
    def __init__(self, directory):
        self.directory, self.manifest = directory, directory / "manifest"
        self.state_json, self.entries = "null", {}
        if self.manifest.exists():
            self.state_json, self.entries = json.loads(self.manifest.read_bytes())
        self.uses = Counter(chunk for entry in self.entries.values() for chunk in chunks_of(entry))
        sync(directory)  # The manifest must be durable before anything is deleted on its word.
        for path in list(directory.iterdir()):
            if path != self.manifest and path.name not in self.uses:
                path.unlink()

    def store(self, content):
        if len(content) <= LARGEST_INLINE:
            return content.hex()
        chunks = []
        for start in range(0, len(content), CHUNK):
            part = content[start : start + CHUNK]
            path = self.directory / hashlib.sha256(part).hexdigest()
            if not path.exists():
                publish(path, part)
            chunks.append(path.name)
        return chunks

    def save(self, state, attach=None):
        state_json, entries, uses = json.dumps(state), dict(self.entries), self.uses.copy()
        for name, content in (attach or {}).items():
            uses.subtract(chunks_of(entries.pop(name, None)))
            if content is not None:
                entries[name] = self.store(content)
                uses.update(chunks_of(entries[name]))
        publish(self.manifest, json.dumps([state_json, entries]).encode())
        self.state_json, self.entries, self.uses = state_json, entries, +uses
        for chunk in uses.keys() - self.uses.keys():
            (self.directory / chunk).unlink(missing_ok=True)

    def load(self):
        return json.loads(self.state_json)

    def names(self):
        return list(self.entries)

    def read(self, name):
        entry = self.entries[name]
        if isinstance(entry, str):
            return bytes.fromhex(entry)
        return b"".join((self.directory / chunk).read_bytes() for chunk in entry)
