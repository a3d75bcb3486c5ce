"""How a saver is aged, crashed and raced."""

from collections.abc import Iterator
from typing import Any

from memory_properties.authoring import (
    Growth,
    LifeStory,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
)
from memory_properties.frameworks._crashes import add_crash_laws
from memory_properties.frameworks._inputs import BULKY, LONG, SHORT, bulky
from memory_properties.frameworks.langgraph_saver.bridge import Checkpoint, Config, NewVersions, Nth
from memory_properties.frameworks.langgraph_saver.laws import suite
from memory_properties.frameworks.langgraph_saver.model import Threads
from memory_properties.races import OPEN, Op, Race, Turn, call

__all__ = ["suite"]


def exercise_every_write(m: Threads, name: str, value: str) -> None:
    m.delete(name)
    m.change(name, "a", [value])
    m.run_task(name, "task", [value])


def look_back_and_delete(m: Threads) -> None:
    m.list_some("t", filter={"source": "input"})
    m.list_some("t", before=1, limit=1_050)
    m.copy("t", f"copy{m.count}")
    m.list_thread(None)
    m.delete("t")


story = LifeStory[Threads](
    growths=[
        Growth(LONG, lambda m, n: m.change("t", "a", n)),
        Growth(SHORT, lambda m, n: m.change(f"t{n}", "a", n)),
        Growth(SHORT, lambda m, n: m.run_task("t", f"task{n}", [n])),
        Growth(BULKY, lambda m, n: m.change("t", "ab"[n % 2], bulky(n))),
    ],
    plants=[lambda m, n: m.change("tu"[n % 2], "old", [n])],
    changes=[lambda m, n: m.run_task("t", "task", [n], back=n), lambda m, _: m.delete("u")],
    end=look_back_and_delete,
)


def put(thread: str, number: int) -> Op:
    """Each changes both channels, so it needs no version but its own."""
    versions = dict.fromkeys("ab", Nth(number))
    checkpoint = Checkpoint(f"c{number}", {"a": [number], "b": [thread]}, versions)
    parent = Config(thread, "", f"c{number - 1}" if number > 1 else None)
    return call.put(parent, checkpoint, {"step": number}, NewVersions(versions))


def without_versions(found: Any) -> object:
    """Those may have a random part."""
    if isinstance(found, list):
        return sorted(map(without_versions, found), key=repr)
    return found and {name: found[name] for name in ("config", "channel_values", "pending_writes")}


FIRST, SECOND, ELSEWHERE = put("t", 1), put("t", 2), put("u", 1)
WRITE, WRITE_OTHER = (
    call.put_writes(Config("t", "", "c1"), [("a", 1), ("b", 2)], task) for task in ("one", "two")
)
DELETE = call.delete_thread("t")
GET, LIST = (
    call.get_tuple(Config("t")).then(without_versions),
    call.list(None).then(without_versions),
)


def races() -> Iterator[Race]:
    yield Race(WRITE, WRITE_OTHER, before=FIRST, after=GET, both_ways=False)
    for a, b in ((SECOND, ELSEWHERE), (SECOND, WRITE), (DELETE, SECOND), (DELETE, ELSEWHERE)):
        yield Race(a, b, before=FIRST, after=LIST, preemptions=1)
    for write in (SECOND, WRITE, DELETE):
        yield Race(write, GET, before=FIRST, after=LIST, preemptions=1)
    yield Race(SECOND, GET, before=[FIRST, Turn("B", GET)], after=GET, preemptions=0)
    yield Race([OPEN, FIRST], [OPEN, ELSEWHERE], after=LIST, preemptions=1, both_ways=False)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.change("t", "a", n),
        lambda m, n: m.run_task("t", f"task{n}", [n]),
        lambda m, _: m.delete("t"),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_crash_laws(suite, [FIRST, WRITE, SECOND, ELSEWHERE, DELETE], [GET, LIST])
add_race_laws(suite, races)
