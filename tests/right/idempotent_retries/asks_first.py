"""Rewrites one table for every change, and asks the tool first whenever it can, new ids too.

An id that provably never ran may be used again with other arguments.
"""

import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def shape(value):
    if isinstance(value, dict):
        return {"dict": {key: shape(item) for key, item in value.items()}}
    if isinstance(value, list):
        return [shape(item) for item in value]
    return {"bool": value} if isinstance(value, bool) else value


class CallJournal:
    def __init__(self, directory):
        self.table = directory / "table.json"

    def read(self):
        return json.loads(self.table.read_text()) if self.table.exists() else {}

    def put(self, call_id, *entry):
        draft = self.table.with_suffix(".new")
        draft.write_text(json.dumps(self.read() | {call_id: entry}))
        sync(draft)
        draft.replace(self.table)
        sync(self.table.parent)

    def call(self, call_id, args, execute, lookup=None):
        wanted = shape(args)
        recorded, *outcome = self.read().get(call_id, [None])
        if not outcome and lookup:
            try:
                outcome = [lookup(call_id)]
            except KeyError:
                recorded = None
        if recorded is None:
            self.put(call_id, wanted)
            outcome = [execute(call_id, args)]
        elif recorded != wanted:
            raise ValueError("same id, other arguments")
        elif not outcome:
            raise RuntimeError("nobody knows whether this call ran")
        # Written even when it was only read, which makes it durable before it is returned.
        self.put(call_id, wanted, *outcome)
        return outcome[0]
