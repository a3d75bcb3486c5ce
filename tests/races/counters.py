"""Small objects to race. They are importable, so that a spawned process can have them too."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing, contextmanager, nullcontext

from memory_properties.races import Race, call

TWO_ADDS = Race(call.add(), call.add(), after=call.read())


class Unlocked:
    def __init__(self, directory):
        self.directory, self.path = directory, directory / "count"

    def locked(self):
        return nullcontext()

    def load(self):
        return len(self.path.read_text()) if self.path.exists() else 0

    def read(self):
        with self.locked():
            return self.load()

    def add(self):
        with self.locked():
            count = self.load()
            self.path.write_text("|" * (count + 1))


class ThreadLocked(Unlocked):
    def __init__(self, directory):
        super().__init__(directory)
        self.lock = threading.Lock()

    def locked(self):
        return self.lock


class FolderLocked(Unlocked):
    pause = 0.01

    @contextmanager
    def locked(self):
        while True:
            try:
                (self.directory / "lock").mkdir()
                break
            except FileExistsError:
                time.sleep(self.pause)
        try:
            yield
        finally:
            (self.directory / "lock").rmdir()


class Spinning(FolderLocked):
    pause = 0


class InSqlite:
    begin = "BEGIN IMMEDIATE"

    def __init__(self, directory):
        self.path = directory / "count.db"
        with closing(sqlite3.connect(self.path)) as db:
            db.execute("CREATE TABLE IF NOT EXISTS counts (n)")

    def read(self):
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute("SELECT max(n) FROM counts").fetchone()[0]

    def add(self):
        with closing(sqlite3.connect(self.path)) as db, db:
            db.execute(self.begin)
            [(count,)] = db.execute("SELECT max(n) FROM counts")
            db.execute("INSERT INTO counts VALUES (?)", [(count or 0) + 1])


class Deferred(InSqlite):
    begin = "BEGIN"


class InThreads:
    """Async, by running another counter's methods in a pool."""

    inner = Unlocked

    def __init__(self, directory):
        self.counter = self.inner(directory)

    async def read(self):
        return self.counter.read()

    async def add(self):
        await asyncio.to_thread(self.counter.add)


class LockedInThreads(InThreads):
    inner = ThreadLocked


class Awaiting(Unlocked):
    async def add(self):
        count = self.load()
        await asyncio.sleep(0)
        self.path.write_text("|" * (count + 1))


class AwaitingInATask(Awaiting):
    async def add(self):
        await asyncio.create_task(super().add())


class AwaitingLocked(Awaiting):
    def __init__(self, directory):
        super().__init__(directory)
        self.lock = asyncio.Lock()

    async def add(self):
        async with self.lock:
            await super().add()


class WriterThread(Unlocked):
    def add(self):
        writer = threading.Thread(target=super().add)
        writer.start()
        writer.join()


class TwoLocks:
    def __init__(self, directory):
        self.locks = [threading.Lock(), threading.Lock()]

    def take(self, first, second):
        with self.locks[first]:
            self.last = first
            with self.locks[second]:
                return True


class TwoAsyncLocks:
    def __init__(self, directory):
        self.locks = [asyncio.Lock(), asyncio.Lock()]

    async def take(self, first, second):
        async with self.locks[first]:
            await asyncio.sleep(0)
            async with self.locks[second]:
                return True


class TwoFolders:
    def __init__(self, directory):
        self.locks = [FolderLocked(directory / name) for name in "ab"]
        for lock in self.locks:
            lock.directory.mkdir(exist_ok=True)

    def take(self, first, second):
        with self.locks[first].locked(), self.locks[second].locked():
            return True
