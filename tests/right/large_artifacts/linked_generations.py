"""Each save is a whole directory, in which unchanged artifacts are hard links to the last."""

import hashlib
import json
import os
import shutil
import tempfile
from pathlib import Path


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def file_for(name):
    return hashlib.sha1(name.encode()).hexdigest()


class Workspace:
    def __init__(self, directory):
        self.directory = directory

    def latest(self):
        numbers = [int(name) for name in os.listdir(self.directory) if name.isdigit()]
        return self.directory / str(max(numbers, default=0))

    def about(self):
        path = self.latest() / "about"
        return json.loads(path.read_text()) if path.exists() else {"state": None, "names": []}

    def save(self, state, attach=None):
        attach, last = attach or {}, self.latest()
        kept = [name for name in self.names() if name not in attach]
        new = {name: content for name, content in attach.items() if content is not None}
        building = Path(tempfile.mkdtemp(dir=self.directory))
        for name in kept:
            os.link(last / file_for(name), building / file_for(name))
        files = {file_for(name): content for name, content in new.items()}
        files["about"] = json.dumps({"state": state, "names": [*kept, *new]}).encode()
        for file, content in files.items():
            (building / file).write_bytes(content)
            sync(building / file)
        sync(building)
        built = building.rename(last.with_name(str(int(last.name) + 1)))
        sync(self.directory)
        for other in set(self.directory.iterdir()) - {built}:
            shutil.rmtree(other)

    def load(self):
        return self.about()["state"]

    def names(self):
        return self.about()["names"]

    def read(self, name):
        if name not in self.names():
            raise KeyError(name)
        return (self.latest() / file_for(name)).read_bytes()
