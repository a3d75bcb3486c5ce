"""Three correct stores. They differ where the interface is silent, as in the order of a search."""

import asyncio
import json
import operator
import sqlite3
import threading
from datetime import UTC, datetime

import aiosqlite
from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    PutOp,
    SearchItem,
    SearchOp,
    validate_op_namespace,
)

ORDERINGS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}


def now():
    return datetime.now(UTC).isoformat()


def raw(text):
    return text.encode("utf-8", "surrogatepass")


def unraw(data):
    return data.decode("utf-8", "surrogatepass")


class Rules(BaseStore):
    """Filters, pages and namespace patterns. A row is (namespace, key, JSON, created, updated)."""

    def dump(self, value):
        return json.dumps(dict(value))

    def item(self, row, kind=Item):
        namespace, key, text, created, updated = row
        value = json.loads(text)
        return kind(
            namespace=namespace, key=key, value=value, created_at=created, updated_at=updated
        )

    def compare(self, name, found, wanted):
        if name in ("$eq", "$ne"):
            return (found == wanted) == (name == "$eq")
        test = ORDERINGS[name]
        alike = any(isinstance(found, t) and isinstance(wanted, t) for t in (int | float, str))
        return alike and test(found, wanted)

    def fits(self, found, wanted):
        if isinstance(wanted, list | tuple):
            same_size = isinstance(found, list) and len(found) == len(wanted)
            return same_size and all(map(self.fits, found, wanted))
        if not isinstance(wanted, dict):
            return found == wanted
        if any(name.startswith("$") for name in wanted):
            return self.in_bounds(found, wanted)
        return isinstance(found, dict) and self.passes(found, wanted)

    def in_bounds(self, found, bounds):
        return all(self.compare(name, found, bound) for name, bound in bounds.items())

    def passes(self, value, conditions):
        return all(self.fits(value.get(field), wanted) for field, wanted in conditions.items())

    def page(self, entries, op):
        return entries[op.offset :][: op.limit]

    def select(self, rows, op):
        if op.filter:
            rows = [row for row in rows if self.passes(json.loads(row[2]), op.filter)]
        return [self.item(row, SearchItem) for row in self.page(rows, op)]

    def meets(self, namespace, condition):
        size = len(condition.path)
        if size > len(namespace):
            return False
        start = 0 if condition.match_type == "prefix" else len(namespace) - size
        return all(label in ("*", namespace[start + i]) for i, label in enumerate(condition.path))

    def wanted(self, namespace, conditions):
        return all(self.meets(namespace, condition) for condition in conditions)

    def shorten(self, namespaces, depth):
        return sorted({namespace[:depth] for namespace in namespaces})

    def listing(self, namespaces, op):
        kept = [each for each in namespaces if self.wanted(each, op.match_conditions or ())]
        return self.page(self.shorten(kept, op.max_depth), op)


class SqliteStore(Rules):
    """One SQLite table with dotted namespaces. Sync only. Searches come sorted by key."""

    def __init__(self, directory):
        self.lock = threading.RLock()
        self.db = sqlite3.connect(directory / "store.db", check_same_thread=False)
        self.db.executescript(
            "PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS items"
            " (path, key, value, created, updated, PRIMARY KEY (path, key))"
        )

    def close(self):
        self.db.close()

    def path(self, namespace):
        return raw("".join(label + "." for label in namespace))

    def labels(self, path):
        return tuple(unraw(path).split(".")[:-1])

    def rows(self, where, *values):
        found = self.db.execute(f"SELECT * FROM items WHERE {where} ORDER BY key, path", values)
        return [(self.labels(path), unraw(key), *rest) for path, key, *rest in found]

    def read(self, namespace, key):
        rows = self.rows("path = ? AND key = ?", self.path(namespace), raw(key))
        return self.item(rows[0]) if rows else None

    def under(self, prefix):
        path = self.path(prefix)
        return self.rows("path >= ? AND path < ?", path, path + b"\xff")

    def namespaces(self):
        return [self.labels(path) for (path,) in self.db.execute("SELECT DISTINCT path FROM items")]

    def write(self, namespace, key, value):
        self.db.execute(
            "INSERT INTO items VALUES (:path, :key, :value, :now, :now)"
            " ON CONFLICT (path, key) DO UPDATE SET value = :value, updated = :now",
            {
                "path": self.path(namespace),
                "key": raw(key),
                "value": self.dump(value),
                "now": now(),
            },
        )

    def remove(self, namespace, key):
        self.db.execute(
            "DELETE FROM items WHERE path = ? AND key = ?", (self.path(namespace), raw(key))
        )

    def run(self, op):
        validate_op_namespace(op)
        if isinstance(op, GetOp):
            return self.read(op.namespace, op.key)
        if isinstance(op, SearchOp):
            return self.select(self.under(op.namespace_prefix), op)
        if not isinstance(op, PutOp):
            return self.listing(self.namespaces(), op)
        if op.value is None:
            return self.remove(op.namespace, op.key)
        return self.write(op.namespace, op.key, op.value)

    def batch(self, ops):
        with self.lock, self.db:
            return [self.run(op) for op in ops]

    async def abatch(self, ops):
        raise NotImplementedError("This store is sync only.")


class LogStore(Rules):
    """A log of JSON lines, replayed on opening. A batch does its reads before its writes."""

    def __init__(self, directory):
        self.lock = threading.RLock()
        self.file = directory / "store.jsonl"
        self.file.touch()
        self.live = {}
        self.replay()

    def replay(self):
        for line in self.file.read_text().splitlines():
            self.apply(*json.loads(line))

    def apply(self, namespace, key, text, time):
        address = (tuple(namespace), key)
        if text is None:
            self.live.pop(address, None)
        else:
            created = self.live[address][3] if address in self.live else time
            self.live[address] = (*address, text, created, time)

    def append(self, record):
        with self.file.open("a") as log:
            log.write(json.dumps(record) + "\n")

    def change(self, ops):
        texts = [None if op.value is None else self.dump(op.value) for op in ops]
        for op, text in zip(ops, texts, strict=True):
            record = (op.namespace, op.key, text, now())
            self.append(record)
            self.apply(*record)

    def under(self, prefix):
        return [row for row in self.live.values() if row[0][: len(prefix)] == tuple(prefix)]

    def namespaces(self):
        return {namespace for namespace, _ in self.live}

    def answer(self, op):
        if isinstance(op, PutOp):
            return None
        if isinstance(op, GetOp):
            row = self.live.get((tuple(op.namespace), op.key))
            return row and self.item(row)
        if isinstance(op, SearchOp):
            return self.select(self.under(op.namespace_prefix), op)
        return self.listing(self.namespaces(), op)

    def batch(self, ops):
        ops = list(ops)
        with self.lock:
            answers = [self.answer(op) for op in ops]
            self.change([op for op in ops if isinstance(op, PutOp)])
        return answers

    async def abatch(self, ops):
        return await asyncio.to_thread(self.batch, ops)


class AsyncStore(Rules):
    """aiosqlite with one connection per batch. Async only. Searches give the newest first."""

    def __init__(self, directory):
        self.file = directory / "store.db"

    def name(self, key):
        return json.dumps(key)

    async def rows(self, db, where, *values):
        found = await db.execute_fetchall(
            f"SELECT * FROM docs WHERE {where} ORDER BY updated DESC, rowid DESC", values
        )
        return [(tuple(json.loads(path)), json.loads(key), *rest) for path, key, *rest in found]

    async def under(self, db, prefix):
        opening = json.dumps(prefix).removesuffix("]")
        return await self.rows(db, "instr(path, ?) = 1", opening)

    async def write(self, db, address, value):
        await db.execute(
            "INSERT INTO docs VALUES (?, ?, ?, ?, ?) ON CONFLICT (path, key)"
            " DO UPDATE SET value = excluded.value, updated = excluded.updated",
            (*address, self.dump(value), *[now()] * 2),
        )

    async def remove(self, db, address):
        await db.execute("DELETE FROM docs WHERE path = ? AND key = ?", address)

    async def run(self, db, op):
        if isinstance(op, SearchOp):
            return self.select(await self.under(db, op.namespace_prefix), op)
        if not isinstance(op, GetOp | PutOp):
            paths = await db.execute_fetchall("SELECT DISTINCT path FROM docs")
            return self.listing([tuple(json.loads(path)) for (path,) in paths], op)
        address = (json.dumps(op.namespace), self.name(op.key))
        if isinstance(op, GetOp):
            rows = await self.rows(db, "path = ? AND key = ?", *address)
            return self.item(rows[0]) if rows else None
        if op.value is None:
            return await self.remove(db, address)
        return await self.write(db, address, op.value)

    async def abatch(self, ops):
        async with aiosqlite.connect(self.file, timeout=60) as db:
            await db.executescript(
                "PRAGMA synchronous = OFF; BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS docs"
                " (path, key, value, created, updated, PRIMARY KEY (path, key))"
            )
            answers = [await self.run(db, op) for op in ops]
            await db.commit()
        return answers

    def batch(self, ops):
        raise NotImplementedError("This store is async only.")


RIGHT = [SqliteStore, LogStore, AsyncStore]
