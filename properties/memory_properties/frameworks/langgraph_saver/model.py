"""The model of a saver: for each thread and namespace, its checkpoints with their writes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import Example, Id, Value, copied, mutate, same, step
from memory_properties.frameworks._machine import BackendMachine, sample
from memory_properties.frameworks.langgraph_saver.bridge import (
    RELEASE,
    Checkpoint,
    Config,
    NewVersions,
)
from memory_properties.strategies import family_ids, json_values, words

WRITES, IN_ORDER = "pending_writes_stay_with_their_checkpoint", "pending_writes_come_in_order"
LISTING, DELETION = "list_gives_the_newest_first", "delete_thread_leaves_nothing"
FIRST = "get_tuple_gives_the_latest_or_the_one_asked_for"
#: Only these laws look at where a checkpoint says it is, so that each of the others tells its own.
ABOUT_PLACES = [FIRST, "a_fork_changes_no_other_checkpoint", "threads_and_namespaces_stay_apart"]
ABOUT_PLACES += ["look_alike_ids_stay_apart", "optional_methods_do_as_documented"]
#: These have a place of their own among a task's writes, where a later one replaces the earlier.
SPECIAL = {"__error__": -1, "__scheduled__": -2, "__interrupt__": -3, "__resume__": -4}
#: As a channel's change: it has been emptied.
EMPTIED: list[object] = []

threads = family_ids("thread")
namespaces = st.sampled_from(["", "", "sub:1", "sub:1|inner:2"])
channels = st.sampled_from(["a", "b", "c"])
ages = st.sampled_from([0, 0, 1, 2])


@dataclass(eq=False)
class Saved:
    config: Config
    parent: Config | None
    checkpoint: Checkpoint
    metadata: dict[str, Any]
    #: By task path, task id and index, which is also their order.
    writes: dict[tuple[str, str, int], list[Any]] = field(default_factory=dict)


class Threads(BackendMachine):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        #: Oldest first. An entry stays, empty, when its thread is deleted.
        self.lines: dict[tuple[str, str], list[Saved]] = {}
        self.count, self._has_pruned = 0, False

    @rule(thread=threads, ns=namespaces, channel=channels, value=json_values, back=ages)
    @step
    def change(self, thread: Id, channel: str, value: Value, ns: str = "", back: int = 0) -> None:
        self.save(thread, {channel: value}, ns, back)

    @step
    def save(
        self,
        thread: Id,
        changes: Mapping[str, object],
        ns: str = "",
        back: int = 0,
        metadata: Mapping[str, object] | None = None,
    ) -> None:
        """A child of the checkpoint that is `back` before the latest."""
        if (back and not self.can_rely_on("a_fork_changes_no_other_checkpoint")) or (
            ns and not self.can_rely_on("threads_and_namespaces_stay_apart")
        ):
            return
        saved, new_versions = self.child(thread, ns, back, changes)
        saved.metadata |= metadata or {}
        self.put_as_it_is(saved, new_versions, given=(thread, ns or None, [*changes.values()]))

    def put_as_it_is(self, saved: Saved, new_versions: NewVersions, given: object = ()) -> None:
        thread, ns, _ = saved.config
        values = copied(saved.checkpoint.channel_values)
        checkpoint = saved.checkpoint._replace(channel_values=values)
        arguments = saved.parent or Config(thread, ns), checkpoint, saved.metadata, new_versions
        config = self.call("put", *arguments, given=given)
        if self.is_checking(FIRST):
            assert config == saved.config
        if self.example.mutating_arguments and mutate(values):
            self.log("# the caller changes the checkpoint's channel_values")
        line = self.lines.setdefault((thread, ns or ""), [])
        if saved not in line[-2:]:
            line.append(saved)

    @rule(thread=threads, ns=namespaces, task=words, values=st.lists(words, max_size=3), back=ages)
    @step(relies_on=WRITES)
    def run_task(
        self, thread: Id, task: str, values: list[Value], ns: str = "", back: int = 0
    ) -> None:
        """A task that runs again writes what it wrote before."""
        if saved := self.find(thread, ns, back):
            done = [
                it[1:] for (_, id, index), it in saved.writes.items() if id == task and index >= 0
            ]
            self.put_writes(saved, task, done or [["ab"[n % 2], it] for n, it in enumerate(values)])

    def put_writes(
        self, saved: Saved, task: str, writes: Sequence[Sequence[Any]], path: str = ""
    ) -> None:
        if not (writes or self.can_rely_on("no_writes_is_no_error")):
            return
        pairs, values = [(name, copied(it)) for name, it in writes], [it for _, it in writes]
        self.call("put_writes", saved.config, pairs, task, *[path] * bool(path), given=values)
        for index, (channel, value) in enumerate(writes):
            saved.writes[path, task, SPECIAL.get(channel, index)] = [task, channel, value]

    @rule(thread=threads, ns=namespaces, back=st.none() | ages)
    @step
    def get(self, thread: Id, ns: str = "", back: int | None = None) -> None:
        """The latest, or by its id the one that is `back` before that."""
        saved = self.find(thread, ns, back or 0)
        config = saved.config if saved and back is not None else Config(thread, ns)
        self.expect_tuple(config, saved)

    def expect_tuple(self, config: Config, saved: Saved | None) -> None:
        for got in self.answers("get_tuple", config, given=() if saved else _ids(config)):
            if saved is None:
                assert (got and got["config"]) is None
            else:
                self._expect(got, saved)

    @rule(thread=threads, ns=namespaces, before=st.none() | ages, limit=st.none() | ages)
    @step(relies_on=[LISTING, "list_applies_before_filter_and_limit"])
    def list_some(
        self,
        thread: Id,
        ns: str = "",
        before: int | None = None,
        limit: int | None = None,
        filter: Mapping[str, object] | None = None,
    ) -> None:
        line, how = self.lines.get((thread, ns), []), dict[str, object]()
        if before is not None and (saved := self.find(thread, ns, before)):
            line, how["before"] = line[: line.index(saved)], saved.config
        for name, wanted in (filter or {}).items():
            line = [it for it in line if same(it.metadata.get(name), wanted)]
        how |= {name: it for name, it in (("filter", filter), ("limit", limit)) if it}
        self.expect_listing(Config(thread, ns), line[::-1][: limit or None], **how)

    @rule(thread=threads)
    @step(relies_on=LISTING)
    def list_thread(self, thread: Id | None) -> None:
        """All its namespaces, or with `None` all threads."""
        lines = (line for (it, _), line in self.lines.items() if thread in (it, None))
        config = None if thread is None else Config(thread, None)
        self.expect_listing(config, [it for line in lines for it in line[::-1]])

    def expect_listing(self, config: Config | None, expected: list[Saved], **how: object) -> None:
        """The order between namespaces is free."""
        given = () if expected or config is None else _ids(config)
        expected = sorted(expected, key=lambda it: repr(it.config[:2]))
        for got in self.answers("list", config, given=given, **how):
            got = sorted(got, key=lambda it: repr(it["config"][:2]))
            assert [it["id"] for it in got] == [it.checkpoint.id for it in expected]
            for each, saved in zip(got, expected, strict=True):
                self._expect(each, saved)

    @rule(thread=threads)
    @step(relies_on=DELETION)
    def delete(self, thread: Id) -> None:
        if not (self.lines or self.can_rely_on("delete_thread_may_be_the_first_call")):
            return
        self.call("delete_thread", thread, given=() if self._of(thread) else thread)
        for line in self._of(thread):
            line.clear()

    @step
    def copy(self, source: Id, target: Id) -> None:
        self.call("copy_thread", source, target)

        def moved(config: Config) -> Config:
            return config._replace(thread_id=target)

        for saved in [it for line in self._of(source) for it in line]:
            config, parent = moved(saved.config), saved.parent and moved(saved.parent)
            twin = replace(saved, config=config, parent=parent, writes=dict(saved.writes))
            self.lines.setdefault((target, config.checkpoint_ns or ""), []).append(twin)

    @step
    def prune(self, thread: Id, strategy: str) -> None:
        self.call("prune", [thread], strategy=strategy)
        self._has_pruned = True
        for line in self._of(thread):
            del line[: -1 if strategy == "keep_latest" else None]

    @step
    def delete_run(self, run: str) -> None:
        self.call("delete_for_runs", [run])
        self._has_pruned = True
        for line in self.lines.values():
            line[:] = [it for it in line if it.metadata.get("run_id") != run]

    def next_version(self, current: object) -> Any:
        saver = self.guarded  # Its opening belongs in the transcript, and this call does not.
        with self.example.unlogged(), self.expecting_errors():
            return saver.call("get_next_version", current)

    def find(self, thread: str, ns: str = "", back: int = 0) -> Saved | None:
        line = self.lines.get((self.stand_ins.swap("ids", thread, "thread"), ns), [])
        return line[max(len(line) - 1 - back, 0)] if line else None

    def assert_matches_model(self) -> None:
        for (thread, ns), line in sample([*self.lines.items()]):
            self.get(thread, ns)
            for saved in sample(line[:-1], 3):
                self.expect_tuple(saved.config, saved)
        for thread in sample([*dict.fromkeys(it for it, _ in self.lines)]):
            self.list_thread(thread)

    def _of(self, thread: str) -> list[list[Saved]]:
        return [line for (it, _), line in self.lines.items() if it == thread and line]

    def child(
        self, thread: str, ns: str, back: int, changes: Mapping[str, object]
    ) -> tuple[Saved, NewVersions]:
        """As a graph makes it: a changed channel gets the next version after the greatest."""
        parent = self.find(thread, ns, back)
        _, values, versions = parent.checkpoint if parent else Checkpoint("", {}, {})
        latest = max(versions.values(), default=None)
        new = dict.fromkeys(changes, self.next_version(latest))
        values = {name: it for name, it in {**values, **changes}.items() if it is not EMPTIED}
        self.count += 1
        checkpoint = Checkpoint(f"c{self.count}", values, {**versions, **new})
        step = parent.metadata["step"] + 1 if parent else -1
        metadata = {"source": "loop" if parent else "input", "step": step}
        config, before = Config(thread, ns, checkpoint.id), parent.config if parent else None
        return Saved(config, before, checkpoint, metadata), NewVersions(new)

    def _expect(self, got: Any, saved: Saved) -> None:
        name = f"checkpoint {saved.checkpoint.id}"
        self.expect_fields(got, saved.checkpoint.fields(), name)
        self.expect_fields(got["metadata"], saved.metadata, f"the metadata of {name}")
        parent = None if self._has_pruned and not got["parent_config"] else saved.parent
        if any(map(self.is_checking, ABOUT_PLACES)):
            self.expect_fields(got, {"config": saved.config, "parent_config": parent}, name)
        writes, expected = got["pending_writes"], [saved.writes[it] for it in sorted(saved.writes)]
        if not (self.is_checking(IN_ORDER) and _has_an_order()):
            writes, expected = (sorted(it, key=lambda it: it[:2]) for it in (writes, expected))
        assert same(writes, expected), f"pending_writes of {name}:"


def _ids(config: Config) -> tuple[str, str | None]:
    """The root's empty namespace is no awkward id."""
    return config.thread_id, config.checkpoint_ns or None


def _has_an_order() -> bool:
    """Earlier releases promise none."""
    return hasattr(import_module(RELEASE.module), "writes_sort_key")
