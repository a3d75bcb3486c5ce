"""Reads the file once, and keeps a copy of it from before each migration."""

import json
import os
import shutil


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class StateFile:
    def __init__(self, directory, version):
        self.directory, self.version = directory, version
        self.file = directory / "state.json"
        self.raw = self.file.read_bytes() if self.file.exists() else None

    def document(self):
        try:
            document = json.loads(self.raw.decode())
            kinds = type(document["schema_version"]), type(document["state"])
        except (KeyError, TypeError) as error:
            raise ValueError("not a state file") from error
        if kinds != (int, dict) or document["schema_version"] > self.version:
            raise ValueError("not a state file that this version can read")
        return document

    def write(self, document):
        raw = json.dumps(document, sort_keys=True, separators=(",", ":")).encode()
        staged = self.directory / ".staged"
        staged.write_bytes(raw)
        sync(staged)
        staged.replace(self.file)
        sync(self.directory)
        self.raw = raw

    def is_behind(self):
        return self.raw is not None and self.document()["schema_version"] < self.version

    def load(self):
        if self.is_behind():
            raise ValueError("migrate first")
        return self.raw and self.document()["state"]

    def save(self, state):
        self.load()
        self.write({"schema_version": self.version, "state": state})

    def migrate(self, steps):
        if not self.is_behind():
            return
        document = self.document()
        while (number := document["schema_version"]) < self.version:
            if steps.get(number) is None:
                raise ValueError(f"step {number} is missing")
            document.update(schema_version=number + 1, state=steps[number](document["state"]))
        shutil.copyfile(self.file, self.directory / "state.json.bak")
        self.write(document)
