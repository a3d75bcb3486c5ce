"""Stores with one fault each."""

import json
import unicodedata

from langgraph.store.base import GetOp, PutOp, SearchOp

from backends.langgraph_store_right import AsyncStore, LogStore, SqliteStore, now, raw, unraw


class UnescapedLike(SqliteStore):
    """Search passes the prefix to a case-sensitive LIKE with % and _ unescaped."""

    def __init__(self, directory):
        super().__init__(directory)
        self.db.execute("PRAGMA case_sensitive_like = ON")

    def under(self, prefix):
        return self.rows("CAST(path AS TEXT) LIKE ?", unraw(self.path(prefix)) + "%")


class CaselessLike(SqliteStore):
    """Search escapes its LIKE pattern but forgets that SQLite's LIKE ignores case."""

    def under(self, prefix):
        text = unraw(self.path(prefix))
        pattern = "".join("!" + char if char in "!%_" else char for char in text)
        return self.rows("CAST(path AS TEXT) LIKE ? ESCAPE '!'", pattern + "%")


class PrefixWithoutSeparator(SqliteStore):
    """Search compares the prefix as text, so user1 also gets the items of user10."""

    def under(self, prefix):
        path = self.path(prefix)[:-1]
        return self.rows("path >= ? AND path < ?", path, path + b"\xff")


class SlashJoinedAddress(LogStore):
    """Get finds items by namespace and key joined with slashes, which either may contain."""

    def answer(self, op):
        if not isinstance(op, GetOp):
            return super().answer(op)
        index = {"/".join((*row[0], row[1])): row for row in self.live.values()}
        row = index.get("/".join((*op.namespace, op.key)))
        return row and self.item(row)


class LimitBeforeFilter(SqliteStore):
    """Search cuts out the page first and filters what is on it."""

    def select(self, rows, op):
        return super().select(self.page(rows, op), op._replace(offset=0))


class AsyncSearchDropsOffset(LogStore):
    """The async path rebuilds each search without its offset."""

    async def abatch(self, ops):
        ops = [op._replace(offset=0) if isinstance(op, SearchOp) else op for op in ops]
        return await super().abatch(ops)


class FirstScanPageOnly(LogStore):
    """Search reads one scan page of 250 rows and never asks for the next."""

    def under(self, prefix):
        return super().under(prefix)[:250]


class UpsertMerges(SqliteStore):
    """Put merges into the old value, so a field that was left out stays."""

    def write(self, namespace, key, value):
        old = self.read(namespace, key)
        super().write(namespace, key, {**(old.value if old else {}), **value})


class UpsertResetsCreation(AsyncStore):
    """Put replaces the whole row, so created_at no longer tells when the item was first made."""

    async def write(self, db, address, value):
        await self.remove(db, address)
        await super().write(db, address, value)


class UpsertKeepsUpdateTime(SqliteStore):
    """An update changes the value and leaves updated_at as it was."""

    def write(self, namespace, key, value):
        self.db.execute(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (path, key) DO UPDATE SET value = excluded.value",
            (self.path(namespace), raw(key), self.dump(value), *[now()] * 2),
        )


class EmptyValueDeletes(SqliteStore):
    """Put tests the value for truth, so an empty mapping counts as a delete."""

    def write(self, namespace, key, value):
        if value:
            super().write(namespace, key, value)
        else:
            self.remove(namespace, key)


class DeleteReachesChildren(AsyncStore):
    """Delete reuses the prefix test of search and removes the key in child namespaces too."""

    async def remove(self, db, address):
        path, key = address
        await db.execute("DELETE FROM docs WHERE instr(path, ?) = 1 AND key = ?", (path[:-1], key))


class DeleteNotCommitted(SqliteStore):
    """Only a batch that stores a value commits, so closing undoes the last deletes."""

    def batch(self, ops):
        ops = list(ops)
        with self.lock:
            answers = [self.run(op) for op in ops]
            if any(isinstance(op, PutOp) and op.value is not None for op in ops):
                self.db.commit()
        return answers


class CacheOutlivesDelete(SqliteStore):
    """Put clears the read cache but delete does not, so get returns a deleted item."""

    def __init__(self, directory):
        super().__init__(directory)
        self.cache = {}

    def rows(self, where, *values):
        if "key = ?" not in where:
            return super().rows(where, *values)
        if values not in self.cache:
            self.cache[values] = super().rows(where, *values)
        return self.cache[values]

    def write(self, namespace, key, value):
        self.cache.pop((self.path(namespace), raw(key)), None)
        super().write(namespace, key, value)


class CompactionLosesTrigger(LogStore):
    """Every 300th write compacts the log from a state that does not yet hold that write."""

    appended = 0

    def append(self, record):
        super().append(record)
        self.appended += 1
        if self.appended % 300 == 0:
            self.file.write_text("")
            for *head, created, updated in self.live.values():
                super().append((*head, created))
                super().append((*head, updated))


class NumbersComparedAsText(AsyncStore):
    """Range filters compare numbers as text, so 10 is less than 9."""

    def compare(self, name, found, wanted):
        if name not in ("$eq", "$ne") and isinstance(found, int | float):
            found, wanted = str(found), str(wanted)
        return super().compare(name, found, wanted)


class FirstOperatorOnly(LogStore):
    """A filter with two operators on one field applies only the first."""

    def in_bounds(self, found, bounds):
        return super().in_bounds(found, dict(list(bounds.items())[:1]))


class EqMissesLists(LogStore):
    """`$eq` compares a list as text, so it never matches one."""

    def compare(self, name, found, wanted):
        return super().compare(name, str(found) if isinstance(found, list) else found, wanted)


class FalsyFilterSkipped(SqliteStore):
    """Filters on 0, False or empty text are skipped as if they were not set."""

    def passes(self, value, conditions):
        return super().passes(value, {field: each for field, each in conditions.items() if each})


class DepthLeavesDuplicates(SqliteStore):
    """Namespaces are made distinct before max_depth cuts them, so the short ones repeat."""

    def shorten(self, namespaces, depth):
        return sorted(namespace[:depth] for namespace in namespaces)


class DepthBeforeSuffix(AsyncStore):
    """Namespaces are cut to max_depth before the conditions are tested."""

    def listing(self, namespaces, op):
        return super().listing(self.shorten(namespaces, op.max_depth), op)


class PrefixOrSuffix(LogStore):
    """The conditions of a namespace listing are joined with OR."""

    def wanted(self, namespace, conditions):
        return not conditions or any(self.meets(namespace, each) for each in conditions)


class WildcardSpansLabels(SqliteStore):
    """A * in a namespace pattern becomes a text wildcard, which also spans several labels."""

    def meets(self, namespace, condition):
        parts = ["*" if label == "*" else raw(label).hex() for label in condition.path]
        pattern = ".".join(["", *parts, ""])
        pattern = pattern + "*" if condition.match_type == "prefix" else "*" + pattern
        text = ".".join(["", *(raw(label).hex() for label in namespace), ""])
        return self.db.execute("SELECT ? GLOB ?", (text, pattern)).fetchone()[0]


class BatchAnswersByKind(SqliteStore):
    """A batch returns its answers grouped by kind of operation, not in the order asked."""

    def batch(self, ops):
        ops = list(ops)
        answers = super().batch(ops)
        kinds = list(dict.fromkeys(map(type, ops)))
        return [answers[i] for kind in kinds for i, op in enumerate(ops) if type(op) is kind]


class BatchKeepsFirstPut(LogStore):
    """A batch that writes one key twice keeps the first write."""

    def change(self, ops):
        unique = {}
        for op in ops:
            unique.setdefault((op.namespace, op.key), op)
        super().change(list(unique.values()))


class IntegersThroughDoubles(AsyncStore):
    """Integers pass through a double, which rounds those above 2**53."""

    def dump(self, value):
        return super().dump(json.loads(super().dump(value), parse_int=lambda n: int(float(n))))


class KeysNormalized(AsyncStore):
    """Keys are put in Unicode normal form, so two different keys can share one item."""

    def name(self, key):
        return super().name(unicodedata.normalize("NFC", key))


WRONG = [
    UnescapedLike,
    CaselessLike,
    PrefixWithoutSeparator,
    SlashJoinedAddress,
    LimitBeforeFilter,
    AsyncSearchDropsOffset,
    FirstScanPageOnly,
    UpsertMerges,
    UpsertResetsCreation,
    UpsertKeepsUpdateTime,
    EmptyValueDeletes,
    DeleteReachesChildren,
    DeleteNotCommitted,
    CacheOutlivesDelete,
    CompactionLosesTrigger,
    NumbersComparedAsText,
    FirstOperatorOnly,
    EqMissesLists,
    FalsyFilterSkipped,
    DepthLeavesDuplicates,
    DepthBeforeSuffix,
    PrefixOrSuffix,
    WildcardSpansLabels,
    BatchAnswersByKind,
    BatchKeepsFirstPut,
    IntegersThroughDoubles,
    KeysNormalized,
]

#: These break no rule of safety, so they get advice at the default level.
AS_ADVICE = [UpsertResetsCreation, UpsertKeepsUpdateTime]
