"""Three correct back ends for Google ADK's `BaseSessionService`.

A session's key is `(app, user, id)`. A state entry belongs to an owner: `(app,)`, `(app, user)`
or the key of a session.
"""

import fcntl
import hashlib
import json
import sqlite3
import time
import uuid
from contextlib import asynccontextmanager, contextmanager

import aiosqlite
from google.adk.errors import StaleSessionError
from google.adk.errors.already_exists_error import AlreadyExistsError
from google.adk.errors.session_not_found_error import SessionNotFoundError
from google.adk.events import Event
from google.adk.sessions import BaseSessionService, Session
from google.adk.sessions.base_session_service import GetSessionConfig, ListSessionsResponse


class Common(BaseSessionService):
    """The public calls, over a store's `insert`, `record`, `read`, `keys`, `state_of`, `remove`."""

    def __init__(self, directory):
        self.directory = directory

    def key(self, app, user, session_id):
        return app, user, session_id.strip()

    def label(self, owner):
        return json.dumps(owner)

    def owners(self, key):
        return {"app": key[:1], "user": key[:2], "session": key}

    def scope(self, name):
        prefix, colon, _ = name.partition(":")
        return prefix if colon and prefix in ("app", "user", "temp") else "session"

    def changes(self, key, delta):
        """Return `(owner, name, value)` for each entry that is to be stored."""
        owners = self.owners(key)
        scoped = [(self.scope(name), name, value) for name, value in delta.items()]
        return [(owners[scope], name, value) for scope, name, value in scoped if scope != "temp"]

    def lasting(self, delta):
        return {name: value for name, value in delta.items() if self.scope(name) != "temp"}

    def skips(self, event):
        return event.partial

    def encode(self, event):
        data = event.model_dump(mode="json", exclude_none=True)
        data["actions"]["state_delta"] = self.lasting(data["actions"]["state_delta"])
        return data

    def decode(self, data):
        return Event.model_validate(data)

    def since(self, events, start):
        return events if start is None else [e for e in events if e.timestamp >= start]

    def latest(self, events, count):
        return events if count is None else events[max(len(events) - count, 0) :]

    def arrange(self, sessions):
        return sorted(sessions, key=lambda s: (s.last_update_time, s.user_id, s.id))

    async def full_state(self, key):
        state = {}
        for owner in self.owners(key).values():
            state |= await self.state_of(owner)
        return state

    async def listed_state(self, key):
        return await self.full_state(key)

    def build(self, key, updated, state, events=()):
        return Session(
            app_name=key[0],
            user_id=key[1],
            id=key[2],
            state=state,
            events=list(events),
            last_update_time=updated,
        )

    async def create_session(self, *, app_name, user_id, state=None, session_id=None):
        key = self.key(app_name, user_id, (session_id or "").strip() or str(uuid.uuid4()))
        now = time.time()
        await self.insert(key, now, self.changes(key, state or {}))
        return self.build(key, now, await self.full_state(key))

    async def get_session(self, *, app_name, user_id, session_id, config=None):
        key = self.key(app_name, user_id, session_id)
        found = await self.read(key)
        if found is None:
            return None
        updated, stored = found
        config = config or GetSessionConfig()
        events = self.since([self.decode(data) for data in stored], config.after_timestamp)
        events = self.latest(events, config.num_recent_events)
        return self.build(key, updated, await self.full_state(key), events)

    async def list_sessions(self, *, app_name, user_id=None):
        sessions = [
            self.build(key, updated, await self.listed_state(key))
            for key, updated in await self.keys()
            if key[0] == app_name and user_id in (None, key[1])
        ]
        return ListSessionsResponse(sessions=self.arrange(sessions))

    async def delete_session(self, *, app_name, user_id, session_id):
        await self.remove(self.key(app_name, user_id, session_id))

    async def get_user_state(self, *, app_name, user_id):
        state = await self.state_of(self.owners((app_name, user_id, ""))["user"])
        return {name.removeprefix("user:"): value for name, value in state.items()}

    async def append_event(self, session, event):
        if self.skips(event):
            return event
        key = self.key(session.app_name, session.user_id, session.id)
        await self.record(key, session, event, self.changes(key, event.actions.state_delta))
        session.last_update_time = event.timestamp
        return await super().append_event(session, event)


class RowService(Common):
    """Plain sqlite3 with a row per event and per state entry; it refuses a stale append."""

    order = "seq"

    def __init__(self, directory):
        super().__init__(directory)
        self.db = sqlite3.connect(directory / "rows.db", check_same_thread=False)
        self.db.executescript(
            "PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS sessions (label TEXT PRIMARY KEY, key TEXT, updated REAL);"
            "CREATE TABLE IF NOT EXISTS events (seq INTEGER PRIMARY KEY, label TEXT, body TEXT);"
            "CREATE TABLE IF NOT EXISTS state (label, name, value, PRIMARY KEY (label, name));"
        )

    def select(self, query, owner):
        return self.db.execute(query, (self.label(owner),)).fetchall()

    def updated(self, key):
        rows = self.select("SELECT updated FROM sessions WHERE label = ?", key)
        return rows[0][0] if rows else None

    def touch(self, key, now):
        row = self.label(key), json.dumps(key), now
        self.db.execute("REPLACE INTO sessions VALUES (?, ?, ?)", row)

    def put(self, owner, name, value):
        row = self.label(owner), json.dumps(name), json.dumps(value)
        self.db.execute("REPLACE INTO state VALUES (?, ?, ?)", row)

    def check_new(self, key):
        if self.updated(key) is not None:
            raise AlreadyExistsError(f"{key!r} is taken")

    def check_current(self, key, session):
        if self.updated(key) is None:
            raise SessionNotFoundError(f"{key!r} is unknown")
        if self.updated(key) != session.last_update_time:
            raise StaleSessionError(f"{key!r} has changed since it was read")

    def erase(self, table, owner):
        self.db.execute(f"DELETE FROM {table} WHERE label = ?", (self.label(owner),))

    async def insert(self, key, now, changes):
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            self.check_new(key)
            self.touch(key, now)
            for change in changes:
                self.put(*change)

    async def record(self, key, session, event, changes):
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            self.check_current(key, session)
            row = self.label(key), json.dumps(self.encode(event))
            self.db.execute("INSERT INTO events VALUES (NULL, ?, ?)", row)
            self.touch(key, event.timestamp)
            for change in changes:
                self.put(*change)

    async def read(self, key):
        if (updated := self.updated(key)) is None:
            return None
        rows = self.select(f"SELECT body FROM events WHERE label = ? ORDER BY {self.order}", key)
        return updated, [json.loads(body) for (body,) in rows]

    async def keys(self):
        rows = self.db.execute("SELECT key, updated FROM sessions")
        return [(tuple(json.loads(key)), updated) for key, updated in rows]

    async def state_of(self, owner):
        rows = self.select("SELECT name, value FROM state WHERE label = ?", owner)
        return {json.loads(name): json.loads(value) for name, value in rows}

    async def remove(self, key):
        with self.db:
            for table in ("sessions", "events", "state"):
                self.erase(table, key)

    def close(self):
        self.db.close()


class FileService(Common):
    """A JSON document per session and per owner of state; it merges a stale append."""

    def path(self, kind, owner):
        return self.directory / f"{hashlib.sha256(self.label(owner).encode()).hexdigest()}.{kind}"

    @contextmanager
    def locked(self):
        with open(self.directory / "lock", "a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def load(self, kind, owner):
        try:
            return json.loads(self.path(kind, owner).read_text())
        except FileNotFoundError:
            return {}

    def save(self, kind, owner, document):
        draft = self.directory / "draft"
        draft.write_text(json.dumps(document))
        draft.replace(self.path(kind, owner))

    def merge(self, state, name, value):
        return state | {name: value}

    def apply(self, changes):
        for owner, name, value in changes:
            self.save("state", owner, self.merge(self.load("state", owner), name, value))

    def history(self, document, session):
        return document["events"]

    async def insert(self, key, now, changes):
        with self.locked():
            if self.load("session", key):
                raise AlreadyExistsError(f"{key!r} is taken")
            self.apply(changes)
            self.save("session", key, {"key": key, "updated": now, "events": []})

    async def record(self, key, session, event, changes):
        with self.locked():
            if not (document := self.load("session", key)):
                raise SessionNotFoundError(f"{key!r} is unknown")
            events = [*self.history(document, session), self.encode(event)]
            self.apply(changes)
            self.save("session", key, document | {"updated": event.timestamp, "events": events})

    async def read(self, key):
        document = self.load("session", key)
        return (document["updated"], document["events"]) if document else None

    async def keys(self):
        with self.locked():
            documents = [json.loads(p.read_text()) for p in self.directory.glob("*.session")]
        return [(tuple(document["key"]), document["updated"]) for document in documents]

    async def state_of(self, owner):
        return self.load("state", owner)

    async def remove(self, key):
        with self.locked():
            for kind in ("session", "state"):
                self.path(kind, key).unlink(missing_ok=True)


class JournalService(Common):
    """One aiosqlite journal, replayed on each read; it merges a stale append.

    Listed sessions carry no state, as `ListSessionsResponse` describes.
    """

    @asynccontextmanager
    async def transaction(self):
        async with aiosqlite.connect(self.directory / "journal.db", timeout=30) as db:
            await db.executescript(
                "PRAGMA synchronous = OFF; BEGIN IMMEDIATE;"
                "CREATE TABLE IF NOT EXISTS journal (seq INTEGER PRIMARY KEY, label, kind, body);"
            )
            yield db
            await db.commit()

    async def entries(self, db, owner, kind):
        query = "SELECT body FROM journal WHERE label = ? AND kind = ? ORDER BY seq"
        rows = await db.execute_fetchall(query, (self.label(owner), kind))
        return [json.loads(body) for (body,) in rows]

    async def write(self, db, key, now, changes, events=()):
        entries = [(key, "time", [key, now]), *((key, "event", data) for data in events)]
        entries += [(owner, "state", [name, value]) for owner, name, value in changes]
        rows = [(self.label(owner), kind, json.dumps(body)) for owner, kind, body in entries]
        await db.executemany("INSERT INTO journal VALUES (NULL, ?, ?, ?)", rows)

    async def insert(self, key, now, changes):
        async with self.transaction() as db:
            if await self.entries(db, key, "time"):
                raise AlreadyExistsError(f"{key!r} is taken")
            await self.write(db, key, now, changes)

    async def record(self, key, session, event, changes):
        async with self.transaction() as db:
            if not await self.entries(db, key, "time"):
                raise SessionNotFoundError(f"{key!r} is unknown")
            await self.write(db, key, event.timestamp, changes, [self.encode(event)])

    async def read(self, key):
        async with self.transaction() as db:
            times = await self.entries(db, key, "time")
            return (times[-1][1], await self.entries(db, key, "event")) if times else None

    async def keys(self):
        async with self.transaction() as db:
            query = "SELECT body FROM journal WHERE kind = 'time' ORDER BY seq"
            times = [json.loads(body) for (body,) in await db.execute_fetchall(query)]
        return {tuple(key): now for key, now in times}.items()

    async def state_of(self, owner):
        async with self.transaction() as db:
            return dict(await self.entries(db, owner, "state"))

    async def listed_state(self, key):
        return {}

    async def remove(self, key):
        async with self.transaction() as db:
            await db.execute("DELETE FROM journal WHERE label = ?", (self.label(key),))


RIGHT = [RowService, FileService, JournalService]
