"""Every name is relative to a descriptor of the directory, which stays open until close()."""

import json
import os


class Checkpointer:
    def __init__(self, directory):
        self.home = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)

    def opener(self, name, flags):
        return os.open(name, flags, 0o600, dir_fd=self.home)

    def save(self, state):
        data = json.dumps(state).encode()
        with open("next", "wb", buffering=0, opener=self.opener) as file:
            done = 0
            while done < len(data):
                done += os.pwrite(file.fileno(), data[done:], done)
            os.fsync(file.fileno())
        os.replace("next", "current", src_dir_fd=self.home, dst_dir_fd=self.home)
        os.fsync(self.home)

    def load(self):
        if "current" not in os.listdir(self.home):
            return None
        with open("current", "rb", opener=self.opener) as file:
            return json.load(file)

    def close(self):
        os.close(self.home)
