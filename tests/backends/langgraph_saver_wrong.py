"""Checkpoint savers with one fault each."""

from backends.langgraph_saver_right import (
    AsyncSaver,
    BlobSaver,
    LogSaver,
    Write,
    address_of,
    config_of,
    quote,
    unquote,
)


class ForkOverwritesBlobs(BlobSaver):
    """Versions are a bare counter, so a fork overwrites the blobs of the other branch."""

    def get_next_version(self, current, channel=None):
        return (current or 0) + 1


class UnpaddedVersions(BlobSaver):
    """Text versions have no leading zeros, so the tenth sorts before the ninth."""

    def get_next_version(self, current, channel=None):
        return super().get_next_version(current, channel).lstrip("0")


class ChangedChannelsOnly(AsyncSaver):
    """Put keeps only the channels in new_versions, and nothing brings back the others."""

    async def aput(self, config, checkpoint, metadata, new_versions):
        values = {k: v for k, v in checkpoint["channel_values"].items() if k in new_versions}
        checkpoint = {**checkpoint, "channel_values": values}
        return await super().aput(config, checkpoint, metadata, new_versions)


class NoneTakenForEmpty(BlobSaver):
    """A channel that holds None is saved as an empty channel."""

    def save_blobs(self, address, values, versions):
        super().save_blobs(address, {k: v for k, v in values.items() if v is not None}, versions)


class LatestIgnoresNamespace(BlobSaver):
    """Get without an id returns the thread's newest checkpoint, even that of a subgraph."""

    def get_tuple(self, config):
        thread, _, name = address_of(config)
        if name:
            return super().get_tuple(config)
        return next(self.list({"configurable": {"thread_id": thread}}, limit=1), None)


class LatestByArrival(LogSaver):
    """The latest checkpoint is the one stored last, not the one with the highest id."""

    def latest(self, thread, namespace):
        names = [each[2] for each in self.addresses(thread) if each[1] == namespace]
        return names[-1] if names else ""


class UnknownIdGivesLatest(AsyncSaver):
    """Get falls back to the latest checkpoint when the id asked for does not exist."""

    async def aget_tuple(self, config):
        latest = config_of(*address_of(config)[:2], None)
        return await super().aget_tuple(config) or await super().aget_tuple(latest)


class ParentIsPreviousRow(LogSaver):
    """The parent is taken to be the newest earlier checkpoint, which is false after a fork."""

    def record(self, config, checkpoint, metadata):
        thread, namespace, parent = address_of(config)
        bound = config_of(thread, namespace, checkpoint["id"])
        earlier = self.choose(self.addresses(thread), (thread, namespace, None), bound)
        if parent and earlier:
            given = {**config["configurable"], "checkpoint_id": earlier[0][2]}
            config = {**config, "configurable": given}
        return super().record(config, checkpoint, metadata)


class LimitBeforeFilter(BlobSaver):
    """List applies the limit first and the metadata filter after it."""

    def list(self, config, *, filter=None, before=None, limit=None):
        found = super().list(config, before=before, limit=limit)
        return (saved for saved in found if self.passes(saved.metadata, filter or {}))


class BeforeIsInclusive(AsyncSaver):
    """List also returns the checkpoint named by before."""

    def earlier(self, name, bound):
        return name <= bound


class AsyncListDropsBefore(LogSaver):
    """The async list does not pass before on."""

    def alist(self, config, *, filter=None, before=None, limit=None):
        return super().alist(config, filter=filter, limit=limit)


class DefaultPageSize(BlobSaver):
    """List without a limit stops after 200 checkpoints."""

    def list(self, config, *, filter=None, before=None, limit=None):
        limit = 200 if limit is None else limit
        return super().list(config, filter=filter, before=before, limit=limit)


class RootNamespaceMeansAll(AsyncSaver):
    """List takes the empty root namespace for no namespace and adds those of subgraphs."""

    def scope(self, config):
        thread, namespace, name = super().scope(config)
        return thread, namespace or None, name


class FalsyFilterSkipped(LogSaver):
    """A metadata filter on a false value, such as step 0, is skipped."""

    def passes(self, metadata, conditions):
        return super().passes(metadata, {k: v for k, v in conditions.items() if v})


class KnownMetadataOnly(AsyncSaver):
    """Only the standard metadata fields are stored, so the caller's own are lost."""

    def record(self, config, checkpoint, metadata):
        address, row = super().record(config, checkpoint, metadata)
        known = ("source", "step", "parents", "run_id", "counters_since_delta_snapshot")
        kept = {k: v for k, v in self.unpack(row[2]).items() if k in known}
        return address, (*row[:2], self.pack(kept))


class WritesIgnoreTaskPath(AsyncSaver):
    """Pending writes are sorted by task id and index, without the task path."""

    def order(self, writes):
        return sorted(writes, key=lambda each: (each.task, each.slot))


class WriteIndexSortedAsText(BlobSaver):
    """The index of a write is sorted as text, so a task's eleventh comes before its third."""

    def order(self, writes):
        return sorted(
            writes,
            key=lambda each: (each.path, each.task, min(each.slot, 0), str(each.slot)),
        )


class RetryDuplicatesWrites(LogSaver):
    """Ordinary writes have no unique key, so a repeated call stores them twice."""

    def apply(self, kind, address, content):
        if kind != "writes":
            return super().apply(kind, address, content)
        held = self.writes.setdefault(address, {})
        for write in map(Write._make, content):
            held[write[:2] if self.replaces(write) else len(held)] = write


class SpecialWritesByPosition(BlobSaver):
    """Errors and interrupts take an ordinary index, so they clash with the task's own writes."""

    def slot(self, channel, position):
        return position


class SecondInterruptIgnored(AsyncSaver):
    """No write ever replaces another, so a task's second interrupt or resume value is lost."""

    def replaces(self, write):
        return False


class EarlyWritesDropped(LogSaver):
    """Writes that come before their checkpoint is stored are dropped."""

    def put_writes(self, config, writes, task_id, task_path=""):
        if address_of(config) in self.rows:
            super().put_writes(config, writes, task_id, task_path)


class WritesNotCommitted(BlobSaver):
    """Put_writes does not commit, so closing loses the writes since the last checkpoint."""

    def put_writes(self, config, writes, task_id, task_path=""):
        with self.lock:
            for write in self.number(writes, task_id, task_path):
                self.save_write(address_of(config), write)


class WritesSharedByThreads(BlobSaver):
    """Writes are read by checkpoint id without the thread, so threads with one id mix them."""

    def load_writes(self, address):
        rows = self.db.execute("SELECT * FROM writes WHERE (ns, id) = (?, ?)", quote(*address[1:]))
        return [Write(*unquote(row[3:7]), row[7]) for row in rows]


class CacheMissesWrites(LogSaver):
    """The read cache is not cleared by put_writes, so later writes stay hidden."""

    def __init__(self, directory):
        self.cache = {}
        super().__init__(directory)

    def apply(self, kind, address, content):
        if kind != "writes":
            self.cache.pop(address, None)
        super().apply(kind, address, content)

    def load(self, address):
        if address not in self.cache:
            self.cache[address] = self.pack(super().load(address))
        return self.unpack(self.cache[address])


class DeleteLeavesWrites(BlobSaver):
    """Deleting a thread leaves its pending writes behind."""

    tables = ("heads", "blobs")


class DeleteByKeyPrefix(LogSaver):
    """Delete scans for keys that start with "thread:", so deleting a also deletes a:b."""

    def delete_thread(self, thread_id):
        with self.lock:
            known = self.rows | self.writes
            self.drop([each for each in known if f"{each[0]}:".startswith(f"{thread_id}:")])


class DeleteRootOnly(AsyncSaver):
    """Deleting a thread leaves the checkpoints of its subgraphs."""

    async def adelete_thread(self, thread_id):
        async with self.transaction() as db:
            for table in ("states", "writes"):
                await db.execute(
                    f"DELETE FROM {table} WHERE (thread, ns) = (?, ?)", quote(str(thread_id), "")
                )


class CopyLosesTaskPath(LogSaver):
    """Copying a thread leaves out the task paths, which changes the order of pending writes."""

    def copy_writes(self, source, target):
        writes = self.writes[source].values()
        self.commit("writes", target, [tuple(write._replace(path="")) for write in writes])


class PruneKeepsOnePerThread(LogSaver):
    """Prune keeps the latest checkpoint of the thread, not that of each namespace."""

    def heads(self, thread):
        return self.newest_first(super().heads(thread))[:1]


class PruneCutsDeltaChain(LogSaver):
    """Prune drops the ancestors that a delta channel is rebuilt from."""

    def needed(self, head):
        return [head]


class RunDeletionTakesThread(LogSaver):
    """Deleting a run deletes its whole thread, with the other runs in it."""

    def delete_for_runs(self, run_ids):
        for saved in self.list(None):
            if saved.metadata.get("run_id") in run_ids:
                self.delete_thread(address_of(saved.config)[0])


WRONG = [
    ForkOverwritesBlobs,
    UnpaddedVersions,
    ChangedChannelsOnly,
    NoneTakenForEmpty,
    LatestIgnoresNamespace,
    LatestByArrival,
    UnknownIdGivesLatest,
    ParentIsPreviousRow,
    LimitBeforeFilter,
    BeforeIsInclusive,
    AsyncListDropsBefore,
    DefaultPageSize,
    RootNamespaceMeansAll,
    FalsyFilterSkipped,
    KnownMetadataOnly,
    WritesIgnoreTaskPath,
    WriteIndexSortedAsText,
    RetryDuplicatesWrites,
    SpecialWritesByPosition,
    SecondInterruptIgnored,
    EarlyWritesDropped,
    WritesNotCommitted,
    WritesSharedByThreads,
    CacheMissesWrites,
    DeleteLeavesWrites,
    DeleteByKeyPrefix,
    DeleteRootOnly,
    CopyLosesTaskPath,
    PruneKeepsOnePerThread,
    PruneCutsDeltaChain,
    RunDeletionTakesThread,
]

#: These break no rule of safety, so they get advice at the default level.
AS_ADVICE = [LatestByArrival, EarlyWritesDropped, WritesSharedByThreads, PruneCutsDeltaChain]
