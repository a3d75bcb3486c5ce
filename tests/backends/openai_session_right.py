"""Three correct back ends for the OpenAI Agents `Session` protocol."""

import fcntl
import hashlib
import json
import sqlite3
from contextlib import asynccontextmanager, contextmanager

import aiosqlite


class Common:
    """How ids, items and limits are treated, whatever the storage."""

    session_settings = None

    def __init__(self, directory, session_id):
        self.directory = directory
        self.session_id = session_id

    def key(self):
        return json.dumps(self.session_id)

    def encode(self, item):
        return json.dumps(item)

    def decode(self, text):
        return json.loads(text)

    def window(self, items, limit):
        return items if limit is None else items[max(len(items) - limit, 0) :]

    async def get_items(self, limit=None):
        if limit is None and self.session_settings is not None:
            limit = self.session_settings.limit
        return [self.decode(text) for text in self.window(await self.texts(), limit)]


class RowSession(Common):
    """One sqlite3 row per item, on a connection that stays open."""

    order = "seq"

    def __init__(self, directory, session_id):
        super().__init__(directory, session_id)
        self.db = sqlite3.connect(directory / "rows.db", check_same_thread=False)
        self.db.execute("PRAGMA synchronous = OFF")
        self.db.execute(
            "CREATE TABLE IF NOT EXISTS items (seq INTEGER PRIMARY KEY, session TEXT, body TEXT,"
            " created TEXT DEFAULT CURRENT_TIMESTAMP)"
        )

    def rows(self):
        query = f"SELECT seq, body FROM items WHERE session = ? ORDER BY {self.order}"
        return self.db.execute(query, (self.key(),)).fetchall()

    def insert(self, text):
        self.db.execute("INSERT INTO items (session, body) VALUES (?, ?)", (self.key(), text))

    def newest(self):
        query = "SELECT seq, body FROM items WHERE session = ? ORDER BY seq DESC LIMIT 1"
        return self.db.execute(query, (self.key(),)).fetchone()

    def remove(self, seq, text):
        self.db.execute("DELETE FROM items WHERE seq = ?", (seq,))

    def remove_all(self):
        self.db.execute("DELETE FROM items WHERE session = ?", (self.key(),))

    async def texts(self):
        return [text for _, text in self.rows()]

    async def add_items(self, items):
        with self.db:
            for item in items:
                self.insert(self.encode(item))

    async def pop_item(self):
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            row = self.newest()
            if row is None:
                return None
            self.remove(*row)
        return self.decode(row[1])

    async def clear_session(self):
        with self.db:
            self.remove_all()

    def close(self):
        self.db.close()


class FileSession(Common):
    """One file per session, an item a line, replaced as a whole under a lock."""

    def path(self):
        return self.directory / f"{hashlib.sha256(self.key().encode()).hexdigest()}.jsonl"

    @contextmanager
    def locked(self):
        with open(self.directory / "lock", "a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def split(self, content):
        return content.split("\n")[:-1]

    def load(self):
        return self.split(self.path().read_text("utf-8")) if self.path().exists() else []

    def save(self, texts):
        draft = self.path().with_suffix(".draft")
        draft.write_text("".join(f"{text}\n" for text in texts), "utf-8")
        draft.replace(self.path())

    async def texts(self):
        with self.locked():
            return self.load()

    async def add_items(self, items):
        with self.locked():
            self.save(self.load() + [self.encode(item) for item in items])

    async def pop_item(self):
        with self.locked():
            texts = self.load()
            if not texts:
                return None
            self.save(texts[:-1])
        return self.decode(texts[-1])

    async def clear_session(self):
        with self.locked():
            self.save([])


class JournalSession(Common):
    """An append-only aiosqlite journal of adds, pops and clears, replayed on each read."""

    @asynccontextmanager
    async def transaction(self):
        async with aiosqlite.connect(self.directory / "journal.db", timeout=30) as db:
            await db.executescript(
                "PRAGMA synchronous = OFF; BEGIN IMMEDIATE;"
                "CREATE TABLE IF NOT EXISTS journal"
                " (seq INTEGER PRIMARY KEY, session TEXT, action TEXT, body TEXT);"
            )
            yield db
            await db.commit()

    async def write(self, db, action, texts=(None,)):
        rows = [(self.key(), action, text) for text in texts]
        await db.executemany("INSERT INTO journal VALUES (NULL, ?, ?, ?)", rows)

    async def entries(self, db):
        query = "SELECT action, body FROM journal WHERE session = ? ORDER BY seq"
        return await db.execute_fetchall(query, (self.key(),))

    def replay(self, entries):
        texts = []
        for action, text in entries:
            if action == "add":
                texts.append(text)
            else:
                texts = texts[:-1] if action == "pop" else []
        return texts

    async def texts(self):
        async with self.transaction() as db:
            return self.replay(await self.entries(db))

    async def add_items(self, items):
        async with self.transaction() as db:
            await self.write(db, "add", [self.encode(item) for item in items])

    async def pop_item(self):
        async with self.transaction() as db:
            texts = self.replay(await self.entries(db))
            if not texts:
                return None
            await self.write(db, "pop")
        return self.decode(texts[-1])

    async def clear_session(self):
        async with self.transaction() as db:
            await self.write(db, "clear")


RIGHT = [RowSession, FileSession, JournalSession]
