"""Methods that are coroutines, and hand each blocking call to a thread."""

import asyncio
import json
import os


def sync(path):
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class Checkpointer:
    def __init__(self, directory):
        self.directory = directory

    async def save(self, state):
        pending = self.directory / "pending"
        await asyncio.to_thread(pending.write_text, json.dumps(state))
        await asyncio.to_thread(sync, pending)
        await asyncio.to_thread(pending.replace, self.directory / "done")
        await asyncio.to_thread(sync, self.directory)

    async def load(self):
        try:
            return json.loads(await asyncio.to_thread((self.directory / "done").read_bytes))
        except FileNotFoundError:
            return None
