"""A directory a call, with files for its arguments, its start and its result.

A call that was prepared and never started is safe to run without a lookup.
"""

import hashlib
import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def publish(path, text):
    path.with_suffix(".part").write_text(text)
    sync(path.with_suffix(".part"))
    path.with_suffix(".part").rename(path)
    sync(path.parent)


class CallJournal:
    def __init__(self, directory):
        self.directory = directory

    def call(self, call_id, args, execute, lookup=None):
        folder = self.directory / hashlib.blake2s(call_id.encode()).hexdigest()
        folder.mkdir(exist_ok=True)
        sync(self.directory)
        sync(folder)
        zeroed = json.loads(json.dumps(args), parse_float=lambda text: 0.0 + float(text))
        request = json.dumps(zeroed, sort_keys=True)
        if not (folder / "started").exists():
            publish(folder / "request", request)
            (folder / "started").touch()
            sync(folder)
            publish(folder / "result", json.dumps(execute(call_id, args)))
        elif (folder / "request").read_text() != request:
            raise ValueError("the arguments changed")
        elif not (folder / "result").exists():
            if lookup is None:
                raise RuntimeError("started, and never finished")
            try:
                answer = lookup(call_id)
            except KeyError:
                answer = execute(call_id, args)
            publish(folder / "result", json.dumps(answer))
        return json.loads((folder / "result").read_text())
