"""Passes the state from step to step through a scratch file, on a descriptor of the directory."""

import contextlib
import json
import os


class StateFile:
    def __init__(self, directory, version):
        self.home = os.open(directory, os.O_RDONLY)
        self.version = version

    def open(self, name, mode):
        def opener(path, flags):
            return os.open(path, flags | os.O_DSYNC, 0o600, dir_fd=self.home)

        return open(name, mode, encoding="utf-8", opener=opener)

    def read(self, name):
        with self.open(name, "r") as file:
            found = json.load(file)
        fields = found if isinstance(found, dict) else {}
        version, state = fields.get("schema_version"), fields.get("state")
        if type(version) is not int or type(state) is not dict:
            raise ValueError("unreadable")
        return version, state

    def stage(self, version, state):
        with self.open("scratch", "w") as file:
            file.write(json.dumps({"schema_version": version, "state": state}))

    def commit(self):
        os.replace("scratch", "state.json", src_dir_fd=self.home, dst_dir_fd=self.home)
        os.fsync(self.home)

    def load(self):
        with contextlib.suppress(FileNotFoundError):
            version, state = self.read("state.json")
            if version != self.version:
                raise ValueError("another version")
            return state
        return None

    def save(self, state):
        self.load()
        self.stage(self.version, state)
        self.commit()

    def migrate(self, steps):
        if "state.json" not in os.listdir(self.home):
            return
        version, state = self.read("state.json")
        if version == self.version:
            return
        while version != self.version:
            if version > self.version or version not in steps:
                raise ValueError("no way to this version")
            self.stage(version + 1, steps[version](state))
            version, state = self.read("scratch")
        self.commit()

    def close(self):
        os.close(self.home)
