"""How a session is aged, crashed and raced."""

from collections.abc import Iterator

from memory_properties.authoring import (
    Growth,
    LifeStory,
    Span,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
)
from memory_properties.frameworks._crashes import add_crash_laws
from memory_properties.frameworks._inputs import BULKY, LONG, bulky
from memory_properties.frameworks.openai_session.laws import CROWD, suite
from memory_properties.frameworks.openai_session.model import KINDS, Conversations, item
from memory_properties.races import OPEN, Race, Turn, call

__all__ = ["suite"]


def exercise_every_write(m: Conversations, name: str, value: str) -> None:
    m.clear(name)
    m.say(name, [value, value])
    m.pop(name)


def look_back_and_clear(m: Conversations) -> None:
    for limit in (3, 150, 1_050):
        m.get("s", limit)
    m.pop("s")
    m.get("s")
    m.clear("s")


story = LifeStory[Conversations](
    growths=[
        Growth(LONG, lambda m, n: m.say("s", [f"n{n}"])),
        Growth(Span(3, 6), lambda m, n: m.say("s", [f"n{it}" for it in range(400 * n)])),
        Growth(Span(CROWD, CROWD), lambda m, n: m.say(f"s{n}", [f"n{n}"])),
        Growth(BULKY, lambda m, n: m.say("s", [bulky(n)])),
    ],
    plants=[lambda m, n: m.work("st"[n % 2], [KINDS[n % len(KINDS)]])],
    changes=[lambda m, n: m.pop("st"[n % 2]), lambda m, _: m.clear("t")],
    end=look_back_and_clear,
)

ADD, ADD_OTHER, ADD_ELSEWHERE = (
    call.add_items(session, [item("call", text), item("result", text)])
    for session, text in ("sa", "sb", "tc")
)
POP, CLEAR = call.pop_item("s"), call.clear_session("s")
GET, GET_ELSEWHERE = call.get_items("s"), call.get_items("t")


def races() -> Iterator[Race]:
    both = [GET, GET_ELSEWHERE]  # Beforehand too, since a task cannot open a session.
    yield Race(ADD, ADD_OTHER, before=GET, after=GET, both_ways=False)
    for a, b in ((POP, POP), (POP, ADD_OTHER), (CLEAR, ADD_OTHER), (ADD_OTHER, GET), (CLEAR, GET)):
        yield Race(a, b, before=ADD, after=GET, preemptions=1)
    yield Race(ADD, ADD_ELSEWHERE, before=both, after=both, preemptions=1, both_ways=False)
    yield Race(ADD, GET, before=Turn("B", GET), after=GET, preemptions=0)
    yield Race([OPEN, ADD], [OPEN, ADD_OTHER], after=GET, preemptions=1, both_ways=False)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.say("s", [f"n{n}"]),
        lambda m, _: m.pop("s"),
        lambda m, _: m.clear("s"),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_crash_laws(suite, [ADD, ADD_ELSEWHERE, ADD_OTHER, POP, CLEAR], [GET, GET_ELSEWHERE])
add_race_laws(suite, races)
