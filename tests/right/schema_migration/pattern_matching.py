"""Validates with a match statement, and writes indented, unescaped UTF-8 with an extra key."""

import functools
import json
import os
import tempfile


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class SchemaError(ValueError):
    pass


class StateFile:
    def __init__(self, directory, version):
        self.path, self.version = directory / "state.json", version

    def parse(self):
        match json.loads(self.path.read_bytes()):
            case {"schema_version": int(found), "state": dict(state)} if not isinstance(
                found, bool
            ):
                return found, state
        raise SchemaError("not a state file")

    def publish(self, state):
        document = {"state": state, "written_by": "a test", "schema_version": self.version}
        with tempfile.NamedTemporaryFile(dir=self.path.parent, delete=False) as file:
            file.write(json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n")
        sync(file.name)
        os.rename(file.name, self.path)
        sync(self.path.parent)

    def load(self):
        if not self.path.exists():
            return None
        found, state = self.parse()
        if found != self.version:
            raise SchemaError(f"version {found}")
        return state

    def save(self, state):
        self.load()
        self.publish(state)

    def migrate(self, steps):
        found, state = self.parse() if self.path.exists() else (self.version, None)
        needed = range(found, self.version)
        if found > self.version or set(needed) - set(steps):
            raise SchemaError(f"cannot migrate from version {found}")
        if needed:
            self.publish(functools.reduce(lambda value, n: steps[n](value), needed, state))
