"""One append-only file of checksummed lines, cut back to its last whole line on opening."""

import copy
import json
import os
import zlib


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def same(left, right):
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same(left[key], right[key]) for key in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same, left, right))
    return isinstance(left, bool) == isinstance(right, bool) and left == right


class InDoubt(RuntimeError):
    pass


class CallJournal:
    def __init__(self, directory):
        self.path = directory / "journal"
        self.entries = {}
        with self.path.open("a+b") as file:
            file.seek(0)
            end = 0
            for line in file:
                if not line.endswith(b"\n") or line[:8] != b"%08x" % zlib.crc32(line[8:]):
                    break
                self.absorb(line[8:])
                end += len(line)
            file.truncate(end)
        sync(self.path)
        sync(directory)

    def absorb(self, body):
        call_id, fields = json.loads(body)
        self.entries.setdefault(call_id, {}).update(fields)

    def note(self, call_id, **fields):
        body = json.dumps([call_id, fields]).encode() + b"\n"
        with self.path.open("ab") as file:
            file.write(b"%08x" % zlib.crc32(body) + body)
        sync(self.path)
        self.absorb(body)

    def call(self, call_id, args, execute, lookup=None):
        if call_id not in self.entries:
            self.note(call_id, args=args)
            self.note(call_id, result=execute(call_id, copy.deepcopy(args)))
        entry = self.entries[call_id]
        if not same(entry["args"], args):
            raise ValueError(f"{call_id!r} had other arguments")
        if "result" not in entry:
            if not lookup:
                raise InDoubt(call_id)
            try:
                found = lookup(call_id)
            except KeyError:
                found = execute(call_id, copy.deepcopy(args))
            self.note(call_id, result=found)
        return copy.deepcopy(entry["result"])
