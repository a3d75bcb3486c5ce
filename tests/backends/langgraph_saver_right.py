"""Three correct checkpoint savers, with integer, text and float channel versions.

An address is (thread id, checkpoint namespace, checkpoint id).
"""

import asyncio
import json
import pickle
import secrets
import sqlite3
import threading
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiosqlite
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    CheckpointTuple,
    get_checkpoint_metadata,
    writes_sort_key,
)


class Write(NamedTuple):
    task: str
    slot: int
    path: str
    channel: str
    data: bytes


def address_of(config):
    given = config["configurable"]
    return str(given["thread_id"]), given.get("checkpoint_ns", ""), given.get("checkpoint_id")


def config_of(thread, namespace, name):
    given = {"thread_id": thread, "checkpoint_ns": namespace, "checkpoint_id": name}
    return {"configurable": given}


def quote(*parts):
    return tuple(json.dumps(part) for part in parts)


def unquote(parts):
    return tuple(json.loads(part) for part in parts)


def is_json(value):
    if type(value) is dict:
        return all(type(key) is str and is_json(each) for key, each in value.items())
    if type(value) is list:
        return all(map(is_json, value))
    return value is None or type(value) in (str, int, float, bool)


class Rules(BaseCheckpointSaver):
    """What the savers share: encoding, the choice of checkpoints and the order of writes."""

    def pack(self, value):
        # Plain JSON skips the default serializer, which cannot hold very large integers.
        if is_json(value):
            return b"plain:" + json.dumps(value).encode()
        kind, data = self.serde.dumps_typed(value)
        return kind.encode() + b":" + data

    def unpack(self, packed):
        kind, _, data = packed.partition(b":")
        if kind == b"plain":
            return json.loads(data)
        return self.serde.loads_typed((kind.decode(), data))

    def record(self, config, checkpoint, metadata):
        """Return the address and the row: parent id, checkpoint and metadata."""
        thread, namespace, parent = address_of(config)
        metadata = get_checkpoint_metadata(config, metadata)
        row = (self.pack(parent), self.pack(checkpoint), self.pack(metadata))
        return (thread, namespace, checkpoint["id"]), row

    def slot(self, channel, position):
        return WRITES_IDX_MAP.get(channel, position)

    def replaces(self, write):
        return write.slot < 0

    def number(self, writes, task, path):
        return [
            Write(task, self.slot(channel, position), path, channel, self.pack(value))
            for position, (channel, value) in enumerate(writes)
        ]

    def order(self, writes):
        return sorted(writes, key=lambda each: writes_sort_key(each.path, each.task, each.slot))

    def build(self, address, row, writes):
        parent, checkpoint, metadata = map(self.unpack, row)
        return CheckpointTuple(
            config_of(*address),
            checkpoint,
            metadata,
            config_of(*address[:2], parent) if parent else None,
            [(each.task, each.channel, self.unpack(each.data)) for each in self.order(writes)],
        )

    def scope(self, config):
        """Return the address that a listing asks for, with None for each open part."""
        if not config:
            return None, None, None
        thread, _, name = address_of(config)
        return thread, config["configurable"].get("checkpoint_ns"), name or None

    def newest_first(self, addresses):
        return sorted(addresses, key=lambda address: address[::-1], reverse=True)

    def earlier(self, name, bound):
        return name < bound

    def choose(self, addresses, scope, before=None):
        bound = before and before["configurable"].get("checkpoint_id")
        return self.newest_first(
            address
            for address in addresses
            if all(want in (None, part) for want, part in zip(scope, address, strict=True))
            and (not bound or self.earlier(address[2], bound))
        )

    def passes(self, metadata, conditions):
        return all(metadata.get(field) == value for field, value in conditions.items())


class SyncRules(Rules):
    """The sync reads, on top of `addresses`, `latest` and `load`."""

    def __init__(self):
        super().__init__()
        self.lock = threading.RLock()

    def latest(self, thread, namespace):
        return max((each[2] for each in self.addresses(thread) if each[1] == namespace), default="")

    def get_tuple(self, config):
        thread, namespace, name = address_of(config)
        with self.lock:
            return self.load((thread, namespace, name or self.latest(thread, namespace)))

    def list(self, config, *, filter=None, before=None, limit=None):
        scope, found = self.scope(config), []
        with self.lock:
            for address in self.choose(self.addresses(scope[0]), scope, before):
                if limit is not None and len(found) >= limit:
                    break
                saved = self.load(address)
                if self.passes(saved.metadata, filter or {}):
                    found.append(saved)
        return iter(found)


class BlobSaver(SyncRules):
    """SQLite with one blob per channel version. Sync only. Versions are text."""

    tables = ("heads", "blobs", "writes")

    def __init__(self, directory):
        super().__init__()
        self.db = sqlite3.connect(directory / "saver.db", check_same_thread=False)
        self.db.executescript("""
            PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS heads
                (thread, ns, id, parent, body, metadata, PRIMARY KEY (thread, ns, id));
            CREATE TABLE IF NOT EXISTS blobs
                (thread, ns, channel, version, data, PRIMARY KEY (thread, ns, channel, version));
            CREATE TABLE IF NOT EXISTS writes (thread, ns, id, task, slot, path, channel, data,
                PRIMARY KEY (thread, ns, id, task, slot));
        """)

    def close(self):
        self.db.close()

    def get_next_version(self, current, channel=None):
        # The random tail keeps apart the blobs of two forks of one checkpoint.
        count = int(str(current or 0).partition(".")[0])
        return f"{count + 1:016d}.{secrets.token_hex(8)}"

    def addresses(self, thread):
        where, values = ("", ()) if thread is None else ("WHERE thread = ?", quote(thread))
        rows = self.db.execute(f"SELECT thread, ns, id FROM heads {where}", values)
        return [unquote(row) for row in rows]

    def blob_key(self, address, channel, version):
        return quote(*address[:2], channel, version)

    def save_blobs(self, address, values, versions):
        for channel, version in versions.items():
            data = self.pack(values[channel]) if channel in values else None
            key = self.blob_key(address, channel, version)
            self.db.execute("REPLACE INTO blobs VALUES (?, ?, ?, ?, ?)", (*key, data))

    def load_blobs(self, address, versions):
        query = "SELECT data FROM blobs WHERE (thread, ns, channel, version) = (?, ?, ?, ?)"
        return {
            channel: self.unpack(data)
            for channel, version in versions.items()
            for (data,) in self.db.execute(query, self.blob_key(address, channel, version))
            if data is not None
        }

    def load_writes(self, address):
        rows = self.db.execute(
            "SELECT * FROM writes WHERE (thread, ns, id) = (?, ?, ?)", quote(*address)
        )
        return [Write(*unquote(row[3:7]), row[7]) for row in rows]

    def load(self, address):
        row = self.db.execute(
            "SELECT * FROM heads WHERE (thread, ns, id) = (?, ?, ?)", quote(*address)
        ).fetchone()
        if row is None:
            return None
        saved = self.build(address, row[3:], self.load_writes(address))
        body = saved.checkpoint
        body["channel_values"] = self.load_blobs(address, body["channel_versions"])
        return saved

    def put(self, config, checkpoint, metadata, new_versions):
        address, row = self.record(config, {**checkpoint, "channel_values": {}}, metadata)
        with self.lock, self.db:
            self.save_blobs(address, checkpoint["channel_values"], new_versions)
            self.db.execute("REPLACE INTO heads VALUES (?, ?, ?, ?, ?, ?)", quote(*address) + row)
        return config_of(*address)

    def save_write(self, address, write):
        clash = "REPLACE" if self.replaces(write) else "IGNORE"
        self.db.execute(
            f"INSERT OR {clash} INTO writes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*quote(*address, *write[:4]), write.data),
        )

    def put_writes(self, config, writes, task_id, task_path=""):
        with self.lock, self.db:
            for write in self.number(writes, task_id, task_path):
                self.save_write(address_of(config), write)

    def delete_thread(self, thread_id):
        with self.lock, self.db:
            for table in self.tables:
                self.db.execute(f"DELETE FROM {table} WHERE thread = ?", quote(str(thread_id)))


def in_thread(name):
    async def call(self, *args, **kwargs):
        return await asyncio.to_thread(getattr(self, name), *args, **kwargs)

    return call


class LogSaver(SyncRules):
    """Whole checkpoints in a log of pickles, with the optional methods. Versions are integers."""

    def __init__(self, directory):
        super().__init__()
        self.file = directory / "saver.log"
        self.file.touch()
        self.rows, self.writes = {}, {}
        with self.file.open("rb") as log:
            while log.peek(1):
                self.apply(*pickle.load(log))

    def pack(self, value):
        return pickle.dumps(value)

    def unpack(self, packed):
        return pickle.loads(packed)

    def apply(self, kind, address, content):
        if kind == "checkpoint":
            self.rows[address] = content
        elif kind == "writes":
            held = self.writes.setdefault(address, {})
            for write in map(Write._make, content):
                if self.replaces(write) or write[:2] not in held:
                    held[write[:2]] = write
        else:
            self.rows.pop(address, None)
            self.writes.pop(address, None)

    def commit(self, kind, address, content=None):
        with self.lock, self.file.open("ab") as log:
            log.write(pickle.dumps((kind, address, content)))
            log.flush()
            self.apply(kind, address, content)

    def addresses(self, thread):
        return [address for address in self.rows if thread in (None, address[0])]

    def everything(self, thread):
        """Also count the writes that came before their checkpoint."""
        return [address for address in self.rows | self.writes if address[0] == str(thread)]

    def load(self, address):
        row = self.rows.get(address)
        return row and self.build(address, row, self.writes.get(address, {}).values())

    def put(self, config, checkpoint, metadata, new_versions):
        address, row = self.record(config, checkpoint, metadata)
        self.commit("checkpoint", address, row)
        return config_of(*address)

    def put_writes(self, config, writes, task_id, task_path=""):
        numbered = self.number(writes, task_id, task_path)
        self.commit("writes", address_of(config), [tuple(write) for write in numbered])

    def drop(self, addresses):
        for address in addresses:
            self.commit("drop", address)

    def delete_thread(self, thread_id):
        with self.lock:
            self.drop(self.everything(thread_id))

    def copy_writes(self, source, target):
        self.commit("writes", target, [tuple(write) for write in self.writes[source].values()])

    def copy_thread(self, source_thread_id, target_thread_id):
        with self.lock:
            for source in self.everything(source_thread_id):
                target = (str(target_thread_id), *source[1:])
                if source in self.rows:
                    self.commit("checkpoint", target, self.rows[source])
                if source in self.writes:
                    self.copy_writes(source, target)

    def needed(self, head):
        """Yield the head, and its ancestors back to a stored value of each delta channel."""
        saved = self.load(head)
        missing = set(saved.metadata.get("counters_since_delta_snapshot") or ())
        while saved:
            yield address_of(saved.config)
            missing -= saved.checkpoint["channel_values"].keys()
            parent = saved.parent_config
            saved = self.load(address_of(parent)) if missing and parent else None

    def heads(self, thread):
        namespaces = {address[1] for address in self.addresses(thread)}
        return [(thread, each, self.latest(thread, each)) for each in namespaces]

    def prune(self, thread_ids, *, strategy="keep_latest"):
        if strategy not in ("keep_latest", "delete"):
            raise ValueError(f"Unknown strategy: {strategy!r}")
        with self.lock:
            for thread in map(str, thread_ids):
                heads = self.heads(thread) if strategy == "keep_latest" else []
                kept = {address for head in heads for address in self.needed(head)}
                self.drop([each for each in self.everything(thread) if each not in kept])

    def delete_for_runs(self, run_ids):
        with self.lock:
            runs = {each: self.unpack(row[2]).get("run_id") for each, row in self.rows.items()}
            self.drop([address for address, run in runs.items() if run in run_ids])

    aget_tuple = in_thread("get_tuple")
    aput = in_thread("put")
    aput_writes = in_thread("put_writes")
    adelete_thread = in_thread("delete_thread")
    acopy_thread = in_thread("copy_thread")
    aprune = in_thread("prune")
    adelete_for_runs = in_thread("delete_for_runs")

    async def alist(self, config, *, filter=None, before=None, limit=None):
        found = await asyncio.to_thread(
            self.list, config, filter=filter, before=before, limit=limit
        )
        for saved in found:
            yield saved


class AsyncSaver(Rules):
    """Whole checkpoints on aiosqlite, one connection per call. Async only. Versions are floats."""

    def __init__(self, directory):
        super().__init__()
        self.file = directory / "saver.db"

    def get_next_version(self, current, channel=None):
        return (current or 0) + 1.5

    @asynccontextmanager
    async def transaction(self):
        async with aiosqlite.connect(self.file, timeout=60) as db:
            await db.executescript("""
                PRAGMA synchronous = OFF;
                BEGIN IMMEDIATE;
                CREATE TABLE IF NOT EXISTS states
                    (thread, ns, id, parent, body, metadata, PRIMARY KEY (thread, ns, id));
                CREATE TABLE IF NOT EXISTS writes (thread, ns, id, task, slot, path, channel, data,
                    PRIMARY KEY (thread, ns, id, task, slot));
            """)
            yield db
            await db.commit()

    async def rows(self, db, thread):
        where, values = ("", ()) if thread is None else ("WHERE thread = ?", quote(thread))
        rows = await db.execute_fetchall(f"SELECT * FROM states {where}", values)
        return {unquote(row[:3]): row[3:] for row in rows}

    async def load_writes(self, db, address):
        rows = await db.execute_fetchall(
            "SELECT * FROM writes WHERE (thread, ns, id) = (?, ?, ?)", quote(*address)
        )
        return [Write(*unquote(row[3:7]), row[7]) for row in rows]

    async def find(self, scope, conditions, before, limit):
        async with self.transaction() as db:
            rows = await self.rows(db, scope[0])
            chosen = self.choose(rows, scope, before)
            if conditions:
                chosen = [at for at in chosen if self.passes(self.unpack(rows[at][2]), conditions)]
            return [
                self.build(address, rows[address], await self.load_writes(db, address))
                for address in chosen[:limit]
            ]

    async def aget_tuple(self, config):
        thread, namespace, name = address_of(config)
        found = await self.find((thread, namespace, name or None), None, None, 1)
        return found[0] if found else None

    async def alist(self, config, *, filter=None, before=None, limit=None):
        for saved in await self.find(self.scope(config), filter, before, limit):
            yield saved

    async def aput(self, config, checkpoint, metadata, new_versions):
        address, row = self.record(config, checkpoint, metadata)
        async with self.transaction() as db:
            await db.execute("REPLACE INTO states VALUES (?, ?, ?, ?, ?, ?)", quote(*address) + row)
        return config_of(*address)

    async def aput_writes(self, config, writes, task_id, task_path=""):
        async with self.transaction() as db:
            for write in self.number(writes, task_id, task_path):
                clash = "REPLACE" if self.replaces(write) else "IGNORE"
                await db.execute(
                    f"INSERT OR {clash} INTO writes VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    (*quote(*address_of(config), *write[:4]), write.data),
                )

    async def adelete_thread(self, thread_id):
        async with self.transaction() as db:
            for table in ("states", "writes"):
                await db.execute(f"DELETE FROM {table} WHERE thread = ?", quote(str(thread_id)))


RIGHT = [BlobSaver, LogSaver, AsyncSaver]
