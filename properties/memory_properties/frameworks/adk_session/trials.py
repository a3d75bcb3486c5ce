"""How a session service is aged, crashed and raced."""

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
from memory_properties.frameworks.adk_session.bridge import Where
from memory_properties.frameworks.adk_session.laws import saying, suite
from memory_properties.frameworks.adk_session.model import Sessions
from memory_properties.races import OPEN, Op, Race, Turn, call

__all__ = ["suite"]


def exercise_every_write(m: Sessions, name: str, value: str) -> None:
    where = m.at(name, name, name)
    m.delete(where)
    m.create(where, {"user:a": [value]})
    m.append(where, {"a": [value], "app:a": [value]})


def count_up(m: Sessions, number: int) -> None:
    m.create(m.at())
    m.append(m.at(), {"n": number})


def say_much(m: Sessions, number: int) -> None:
    m.create(m.at())
    m.append(m.at(), content=saying(bulky(number)))


def look_back_and_delete(m: Sessions) -> None:
    for recent in (3, 1_050):
        m.get(m.at(), recent)
    m.list_all("app", "ann")
    m.delete(m.at())


story = LifeStory[Sessions](
    growths=[
        Growth(LONG, count_up),
        Growth(SHORT, lambda m, n: m.create(m.at(id=f"s{n}"), {"n": n})),
        Growth(BULKY, say_much),
    ],
    plants=[
        lambda m, n: m.change("app", "ann", "st"[n % 2], ["old", "user:old", "app:old"][n % 3], n)
    ],
    changes=[lambda m, _: m.delete(m.at(id="t"))],
    end=look_back_and_delete,
)


def without_times(session: Any) -> object:
    return session and {"state": session["state"], "events": [it["id"] for it in session["events"]]}


def hidden(answer: object) -> None:
    """What the `Session` object holds depends on when it was read."""


def append(where: Where, id: str) -> Op:
    delta = dict.fromkeys([id, f"user:{id}", f"app:{id}"], 1)
    return call.append_event(where, {"id": id, "actions": {"state_delta": delta}}).then(hidden)


HERE, THERE = Where("app", "ann", "s"), Where("app", "ann", "t")
CREATE, CREATE_OTHER = (
    call.create_session(**it._asdict(), state={f"user:{it.session_id}": 1}).then(hidden)
    for it in (HERE, THERE)
)
APPEND, APPEND_THERE = append(HERE, "e1"), append(THERE, "e2")
DELETE = call.delete_session(**HERE._asdict())
GET, GET_OTHER = (call.get_session(**it._asdict()).then(without_times) for it in (HERE, THERE))


def races() -> Iterator[Race]:
    both = [GET, GET_OTHER]
    yield Race(APPEND, APPEND_THERE, before=[CREATE, CREATE_OTHER], after=both, both_ways=False)
    yield Race(CREATE, CREATE_OTHER, after=both, preemptions=1, both_ways=False)
    for write in (APPEND, DELETE):
        yield Race(write, GET, before=CREATE, after=GET, preemptions=1)
    yield Race(APPEND, GET, before=[CREATE, Turn("B", GET)], after=GET, preemptions=0)
    yield Race([OPEN, CREATE], [OPEN, CREATE_OTHER], after=both, preemptions=1, both_ways=False)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.change("app", "ann", "s", ["a", "user:a"][n % 2], n),
        lambda m, _: m.delete(m.at()),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_crash_laws(suite, [CREATE, APPEND, CREATE_OTHER, DELETE], [GET, GET_OTHER])
add_race_laws(suite, races)
