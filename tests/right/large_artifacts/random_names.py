"""Compressed artifacts under random names in a subdirectory, tidied only by close()."""

import json
import os
import uuid
import zlib


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Workspace:
    def __init__(self, directory):
        self.root, self.objects = directory, directory / "objects"
        self.objects.mkdir(exist_ok=True)
        sync(directory)
        index = directory / "index"
        self.state, self.where = json.loads(index.read_text()) if index.exists() else ("null", {})

    def put(self, content):
        path = self.objects / uuid.uuid4().hex
        path.write_bytes(zlib.compress(content, 1))
        sync(path)
        return path.name

    def save(self, state, attach=None):
        changes = dict(attach or {})
        where = {name: file for name, file in self.where.items() if name not in changes}
        where |= {name: self.put(data) for name, data in changes.items() if data is not None}
        sync(self.objects)
        index = [json.dumps(state, ensure_ascii=False), where]
        draft = self.root / "index.new"
        draft.write_text(json.dumps(index))
        sync(draft)
        draft.replace(self.root / "index")
        sync(self.root)
        self.state, self.where = index

    def load(self):
        return json.loads(self.state)

    def names(self):
        return sorted(self.where, reverse=True)

    def read(self, name):
        return zlib.decompress((self.objects / self.where[name]).read_bytes())

    def close(self):
        for name in set(os.listdir(self.objects)) - set(self.where.values()):
            (self.objects / name).unlink()
