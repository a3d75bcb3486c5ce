"""What LangGraph documents of a saver. A source is a docstring in `langgraph.checkpoint.base`."""

from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from hypothesis import strategies as st

from memory_properties.authoring import Json, expect_gone, pin
from memory_properties.canaries import marker
from memory_properties.frameworks._inputs import ODD_IDS, ODD_VALUES, id_groups, joined_alike
from memory_properties.frameworks._suite import FrameworkSuite
from memory_properties.frameworks.langgraph_saver.bridge import RELEASE, Config, Saver
from memory_properties.frameworks.langgraph_saver.model import EMPTIED, SPECIAL, Saved, Threads
from memory_properties.strategies import json_values

suite = FrameworkSuite("langgraph_saver", Saver, Threads, needs=["put", "get_tuple"])
suite.release = RELEASE


def fill(m: Threads, thread: str, ns: str = "", value: str = "v") -> None:
    """Two checkpoints, each with a write."""
    for channel in "ab":
        m.save(thread, {channel: value}, ns)
        m.run_task(thread, "task", [value], ns)


def latest(m: Threads, thread: str = "t", back: int = 0) -> Saved:
    saved = m.find(thread, back=back)
    assert saved is not None, "no checkpoint could be stored"
    return saved


@suite.law()
def get_tuple_gives_the_latest_or_the_one_asked_for(m: Threads) -> None:
    """A checkpoint comes back whole, with its metadata and parent: by its id, or as the latest.

    Source: `get_tuple`, `put`, `CheckpointTuple`.
    """
    m.get("t")
    for number in range(3):
        m.save("t", {"a": number}, metadata={"parents": {"": "c0"}, "run_id": "r1", "own": [1]})
        m.get("t")
    for back in range(3):
        m.get("t", back=back)
    m.expect_tuple(latest(m).config._replace(checkpoint_id="c99"), None)


@suite.law()
def unchanged_channels_keep_their_values(m: Threads) -> None:
    """A checkpoint has every channel at its own version, though `new_versions` names only some.

    Source: `Checkpoint.channel_versions`, `put`.
    """
    changes: list[dict[str, object]] = [{"a": [1], "b": [2]}, {"a": [3]}, {}, {"c": [1]}]
    changes += [{"b": EMPTIED}, {"a": None}, {"b": 0}, {"a": EMPTIED}]
    for change in changes:
        m.save("t", change)
        m.get("t")
    for back in range(8):
        m.get("t", back=back)


@suite.law()
def versions_rise(m: Threads) -> None:
    """Each version from `get_next_version` is greater than the last, also past 9 and past 99.

    Source: `get_next_version`.
    """
    versions: list[Any] = [None]
    for _ in range(120):
        versions.append(m.next_version(versions[-1]))
    for earlier, later in pairwise(versions[1:]):
        assert later > earlier, f"get_next_version({earlier!r}, None) gave {later!r}"


@suite.law()
def a_fork_changes_no_other_checkpoint(m: Threads) -> None:
    """A second child of an old checkpoint becomes the latest, and each branch keeps its values.

    Source: `CheckpointMetadata.source`, `CheckpointTuple.parent_config`.
    """
    for value in ("root", "left", "leaf"):
        m.save("t", {"a": value, value: 1})
    m.save("t", {"a": "right"}, back=2, metadata={"source": "fork"})
    m.save("t", {"b": "tip"})
    m.save("t", {"a": "third"}, back=4)
    for back in range(6):
        m.get("t", back=back)


@suite.law()
def threads_and_namespaces_stay_apart(m: Threads) -> None:
    """Each thread, and each `checkpoint_ns` within it, has a history of its own.

    Source: `BaseCheckpointSaver`, on `thread_id`.
    """
    places = [("t", ""), ("u", ""), ("t", "sub:1"), ("t", "sub:1|inner:2"), ("u", "sub:1")]
    for number, (thread, ns) in enumerate(places * 2):
        m.get(thread, ns)
        m.save(thread, {"a": number}, ns)
    m.expect_tuple(latest(m).config._replace(checkpoint_ns="sub:1"), None)
    m.expect_tuple(latest(m).config._replace(thread_id=latest(m, "u").config.thread_id), None)


@suite.law(needs=["put_writes"])
def pending_writes_stay_with_their_checkpoint(m: Threads) -> None:
    """Every write of every task comes back with its checkpoint alone, once, even if it is retried.

    Source: `put_writes`, `CheckpointTuple.pending_writes`.
    """
    for thread, ns in (("t", ""), ("t", "sub:1"), ("u", "")):
        m.save(thread, {"a": 1}, ns)
        m.get(thread, ns)
        for task in ("one", "two", "one", "two"):
            m.run_task(thread, task, [task, thread, task], ns)
            m.get(thread, ns)
        m.save(thread, {"a": 2}, ns)
        m.run_task(thread, "one", [None, 0], ns)
        m.run_task(thread, "late", ["x"], ns, back=1)


@suite.law(needs=["put_writes"])
def pending_writes_come_in_order(m: Threads) -> None:
    """Pending writes are sorted by their task's path, then its id, and then as they were given.

    Source: `get_tuple`, `writes_sort_key`.
    """
    for _ in range(2):
        m.save("t", {"a": 1})
        for task, path in (("a", "2"), ("c", "1"), ("b", "1"), ("e", ""), ("d", "")):
            m.put_writes(latest(m), task, [("b", 1), ("a", 2)], path and f"~__pregel_pull, n{path}")
        m.put_writes(latest(m), "f", [("a", number) for number in range(12)])
        m.get("t")
    m.copy("t", "u")


@suite.law(needs=["put_writes"])
def errors_and_interrupts_have_their_own_places(m: Threads) -> None:
    """A special write displaces no ordinary one of its task, and replaces the last of its kind.

    Source: `WRITES_IDX_MAP`.
    """
    m.save("t", {"a": 1})
    for task, first in (("one", []), ("two", [("a", 1)])):
        if first:
            m.put_writes(latest(m), task, first)
        for value in ("first", "second", "third"):
            for channel in SPECIAL:
                m.put_writes(latest(m), task, [(channel, value)])
            m.get("t")
        m.put_writes(latest(m), task, [("a", 1)])


@suite.law(needs=["list"])
def list_gives_the_newest_first(m: Threads) -> None:
    """`list` gives whole checkpoints, newest first: of a namespace, of a thread, or of all threads.

    Source: `list`, `Checkpoint.id`.
    """
    m.save("t", {"a": 1})
    m.list_thread("t")
    for thread, ns in [("t", ""), ("u", ""), ("t", "sub:1")] * 2:
        fill(m, thread, ns)
    for (thread, ns), line in m.lines.items():
        m.expect_listing(Config(thread, ns), line[::-1])
    for each in ("t", "unknown", None):
        m.list_thread(each)


@suite.law(needs=["list"])
def list_applies_before_filter_and_limit(m: Threads) -> None:
    """`list` leaves out `before` and what is newer, and what fails `filter`. `limit` comes last.

    Source: `list`.
    """
    for number in range(12):
        metadata = {"tag": ["a", "A", "é b'"][number % 3], "odd": number % 2 == 1}
        m.save("t", {"a": number}, metadata=metadata)
        m.save("u", {"a": number}, metadata={"tag": "a"})
    filters: list[dict[str, object]] = [{}, {"step": 0}, {"step": 1}, {"source": "input"}]
    filters += [{"tag": "a"}, {"tag": "é b'"}, {"odd": False}, {"tag": "a", "odd": True}, {"no": 1}]
    for filter in filters:
        for before, limit in ((None, None), (None, 2), (3, None), (3, 1), (11, None)):
            m.list_some("t", "", before, limit, filter)


@suite.law(needs=["delete_thread"])
def delete_thread_leaves_nothing(m: Threads) -> None:
    """`delete_thread` removes that thread's checkpoints, values and writes, in every namespace.

    Nothing of them shows when the same ids are used again. Source: `delete_thread`.
    """
    m.save("t", {"a": 1})
    m.delete("t")
    m.get("t")
    fill(m, "tt")
    for value in ("first", "second"):
        count = m.count
        for ns in ("", "sub:1"):
            fill(m, "t", ns, value)
        m.assert_matches_model()
        m.delete("t")
        m.assert_matches_model()
        m.count = count
        for ns in ("", "sub:1"):
            for channel in "ab":
                m.save("t", {channel: "new"}, ns)
        m.assert_matches_model()
        m.delete("t")
        m.delete("unknown")


@suite.law()
def survives_reopening(m: Threads) -> None:
    """A new instance on the same directory gives the same answers, after any kind of write.

    Source: this suite. Pass `durable=False` for a saver in memory.
    """
    for thread in "tu":
        for number in range(2):
            m.save(thread, {"a": number})
            m.reopen()
            m.get(thread)
        m.run_task(thread, "task", ["x"])
        m.reopen()
        m.get(thread)
    for thread in "tu":
        m.delete(thread)
        m.reopen()
        m.get(thread)


@suite.law(about="ids", ids=id_groups)
@pin(ids=ODD_IDS)
def look_alike_ids_stay_apart(m: Threads, ids: list[str]) -> None:
    """However alike two threads or namespaces are, each has its own history, or is refused.

    Source: this suite.
    """
    places = [(it, "") for it in ids] + [("t", it) for it in ids]
    for number, (thread, ns) in enumerate(places):
        m.save(thread, {"a": number}, ns)
        m.run_task(thread, "task", [number], ns)
    m.reopen()
    for thread, ns in places:
        m.get(thread, ns)
        m.list_some(thread, ns)
    for some in (ids[1::2], ids[::2]):
        for thread in some:
            m.delete(thread)
        m.list_thread(None)


@suite.regression("look_alike_ids_stay_apart")
def _(m: Threads) -> None:
    for number, (thread, ns) in enumerate(joined_alike()):
        m.save(thread, {"a": number}, ns)
    for thread, ns in joined_alike():
        m.get(thread, ns)
    m.delete("aa")
    m.list_thread(None)


@suite.law(about="values", values=st.lists(json_values, max_size=3))
@pin(values=ODD_VALUES)
@pin(values=[b"\xff\0", datetime(2025, 1, 2, tzinfo=UTC), {1, 2}, [b""]])
def any_value_survives(m: Threads, values: list[Json]) -> None:
    """Whatever the serializer takes comes back exactly, in a channel or a write, or is refused.

    Source: `BaseCheckpointSaver.serde`.
    """
    for value in values:
        m.change("t", "a", value)
        m.run_task("t", "task", [value])
    m.reopen()


@suite.law()
def values_are_copied(m: Threads) -> None:
    """A checkpoint never changes, whatever is done to the objects that were stored or read.

    Source: `Checkpoint`, a snapshot at one point in time.
    """
    m.example.mutating_arguments = True
    for _ in range(2):
        m.save("t", {"a": [1]}, metadata={"own": [1]})
        m.run_task("t", "task", [[1]])
        m.assert_matches_model()


@suite.law()
def optional_methods_do_as_documented(m: Threads) -> None:
    """`copy_thread`, `prune` and `delete_for_runs`, if it has them, do just what they say.

    Source: those three.
    """
    for thread in ("t", "u"):
        for ns in ("", "sub:1"):
            fill(m, thread, ns)
            m.save(thread, {"c": 1}, ns, metadata={"run_id": f"r{thread}"})
    for source, target in (("t", "v"), ("u", "w")):
        m.delete_run(f"r{source}")
        m.copy(source, target)
        m.run_task(target, "late", ["x"])
        m.save(target, {"c": 2})
        m.assert_matches_model()
    for thread, strategy in zip("tuvw", ["keep_latest"] * 2 + ["delete"] * 2, strict=True):
        m.prune(thread, strategy)
        m.list_thread(None)
    m.reopen()


@suite.law(needs=["delete_thread"])
def deleted_text_is_erased(m: Threads) -> None:
    """Nothing of a deleted thread is in any file.

    Source: the option `erasure`.
    """
    fill(m, "u")
    m.save("t", {"a": [marker(0)]}, metadata={"own": marker(1)})
    m.run_task("t", "task", [marker(2)])
    m.delete("t")
    expect_gone(m, [*map(marker, range(3))], lambda m, text: m.save("t", {"a": [text]}))


@suite.convention(needs=["delete_thread"])
def delete_thread_may_be_the_first_call(m: Threads) -> None:
    """Deleting a thread from a saver that has never been used is no error.

    Source: none, and the built-in savers differ.
    """
    m.delete("t")
    m.get("t")


@suite.convention(needs=["put_writes"])
def no_writes_is_no_error(m: Threads) -> None:
    """`put_writes` takes an empty list.

    Source: none. The built-in savers do.
    """
    m.save("t", {"a": 1})
    for _ in range(2):
        m.put_writes(latest(m), "task", [])


@suite.convention()
def an_id_may_recur_in_another_thread(m: Threads) -> None:
    """Checkpoints with one id, in two threads or namespaces, have nothing to do with each other.

    Source: none. The built-in savers allow it, and a copy of a thread keeps its ids.
    """
    for number, (thread, ns) in enumerate([("t", ""), ("u", ""), ("t", "sub:1")]):
        m.count = 0
        fill(m, thread, ns, f"v{number}")
    m.assert_matches_model()
    m.delete("u")


@suite.convention()
def a_delta_channel_can_be_rebuilt(m: Threads) -> None:
    """A channel's history is its last stored value and the writes since, also after `prune`.

    Source: `get_delta_channel_history` and `prune`, where this is in beta.
    """
    m.save("t", {"d": ["seed"]})
    for number in (1, 2, 3):
        m.put_writes(latest(m), "task", [("d", number), ("a", 0)])
        counters = {"counters_since_delta_snapshot": {"d": [number, number]}}
        m.save("t", {"d": EMPTIED}, metadata=counters)
    config = latest(m).config
    expected = {"d": {"seed": ["seed"], "writes": [("task", "d", it) for it in (1, 2, 3)]}}
    for _ in range(2):
        for got in m.answers("get_delta_channel_history", config=config, channels=["d"]):
            assert got == expected
        m.lines.clear()  # It may keep any of the ancestors.
        m.prune("t", "keep_latest")


@suite.convention(needs=["put_writes"])
def calls_may_come_late_or_twice(m: Threads) -> None:
    """Writes may come before their checkpoint, a child before its parent, and a `put` twice.

    Source: none. The built-in savers allow it, and a graph saves in the background.
    """
    m.save("t", {"a": 0})
    thread = latest(m).config.thread_id
    for number in (1, 2):
        saved, new_versions = m.child(thread, "", 0, {"a": number})
        m.put_writes(saved, "task", [("a", number)])
        for _ in range(number):
            m.put_as_it_is(saved, new_versions)
    early, new_versions = m.child(thread, "", 0, {"a": 3})
    line = m.lines[thread, ""]
    line.append(early)
    m.save("t", {"a": 4})
    m.put_as_it_is(early, new_versions)
