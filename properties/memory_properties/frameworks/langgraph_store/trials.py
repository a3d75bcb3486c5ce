"""How a `BaseStore` is aged, crashed and raced."""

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
from memory_properties.frameworks.langgraph_store.laws import suite
from memory_properties.frameworks.langgraph_store.model import Items, as_label
from memory_properties.races import OPEN, Race, Turn, call

__all__ = ["suite"]


def exercise_every_write(m: Items, name: str, value: str) -> None:
    m.delete([as_label(name)], name)
    m.put([as_label(name)], name, {"v": [value]})


def look_at_all_of_it(m: Items) -> None:
    m.page_through([], 400)
    m.search_by_tag([], "b")
    m.list_namespaces([], [], size=120)
    m.list_namespaces([], ["z"])
    m.batch(["b"], [f"k{number}" for number in range(len(m.items))], 0)


story = LifeStory[Items](
    growths=[
        Growth(LONG, lambda m, n: m.put_ranked(["a"], f"k{n}", n, "ab"[n % 50 == 0])),
        Growth(SHORT, lambda m, n: m.put_ranked([f"a{n}", "yz"[n % 2]], "k", n)),
        Growth(SHORT, lambda m, n: m.put_ranked(["a"], "k", n), lambda m, _: m.get(["a"], "k")),
        Growth(BULKY, lambda m, n: m.put(["a"], f"k{n % 3}", {"v": bulky(n)})),
    ],
    plants=[lambda m, n: m.put(["old"], f"k{n % 6}", {"v": n} if n else {})],
    changes=[lambda m, n: m.delete(["old"], f"k{n % 6}")],
    end=look_at_all_of_it,
)


def by_key(items: list[Any]) -> list[Any]:
    return sorted(items, key=lambda it: (it["namespace"], it["key"]))


PUT, PUT_OTHER = call.put(("a",), "k", {"n": 1}), call.put(("a",), "j", {"n": 2})
REPLACE, DELETE = call.put(("a",), "k", {"m": 3}), call.delete(("a",), "k")
GET, SEARCH = call.get(("a",), "k"), call.search(()).then(by_key)
PUT_BELOW = call.put(("a", "b"), "k", {"n": 4})


def races() -> Iterator[Race]:
    yield Race(PUT, PUT_OTHER, after=SEARCH, both_ways=False)
    for other in (REPLACE, GET, SEARCH, PUT_OTHER):
        yield Race(DELETE, other, before=PUT, after=[GET, SEARCH], preemptions=1)
    for write, read in ((REPLACE, GET), (PUT_OTHER, SEARCH), (PUT_BELOW, SEARCH)):
        yield Race(write, read, before=PUT, after=[GET, SEARCH], preemptions=1)
    yield Race(REPLACE, GET, before=[PUT, Turn("B", GET)], after=GET, preemptions=0)
    yield Race([OPEN, PUT], [OPEN, PUT_OTHER], after=SEARCH, preemptions=1, both_ways=False)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.put_ranked(["a"], "k", n),
        lambda m, _: m.delete(["a"], "k"),
        lambda m, _: m.list_namespaces([], []),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_crash_laws(suite, [PUT, PUT_OTHER, REPLACE, DELETE], [GET, SEARCH])
add_race_laws(suite, races)
