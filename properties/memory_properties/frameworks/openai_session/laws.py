"""What the OpenAI Agents SDK documents of a session. A source is in `agents.memory`."""

import sys
from collections.abc import Callable
from functools import partial

from hypothesis import strategies as st

from memory_properties.authoring import Json, expect_gone, pin, stopped_clock
from memory_properties.canaries import marker
from memory_properties.frameworks._inputs import ODD_IDS, ODD_VALUES, id_groups
from memory_properties.frameworks._suite import FrameworkSuite
from memory_properties.frameworks.openai_session.bridge import RELEASE, Sessions
from memory_properties.frameworks.openai_session.model import KINDS, Conversations, item
from memory_properties.strategies import json_values

#: Each session may hold a connection, so only so many are open at once.
CROWD = 30


class SessionSuite(FrameworkSuite[Conversations]):
    release, takes = RELEASE, ("directory", "session_id")

    def prepare(self) -> None:
        """A session is known by its four methods, and may do without the SDK."""
        if "agents" in sys.modules:
            super().prepare()


suite = SessionSuite("openai_session", Sessions, Conversations, needs=["add_items", "get_items"])


def changes(m: Conversations) -> list[Callable[[str], None]]:
    return [*(partial(m.say, texts=[it, "b"]) for it in "acd"), m.pop, m.clear]


@suite.law()
def items_come_back_in_order(m: Conversations) -> None:
    """`get_items` gives every item of every batch, oldest first, repeats included.

    Source: `Session.add_items`, `Session.get_items`.
    """
    for batch in ([], ["b"], ["a", "a", "c"], [], ["c"], [f"n{it}" for it in range(12)]):
        m.get("s")
        m.say("s", batch)


@suite.law()
def a_limit_gives_the_latest(m: Conversations) -> None:
    """With a limit, it gives that many of the latest items, oldest first. Zero gives none.

    Source: `Session.get_items`, `resolve_session_limit`.
    """
    m.get("s", 1)
    m.say("s", ["a", "b", "c"])
    m.say("s", ["d", "e"])
    for limit in (2, 1, 3, 0, 5, 6, 99, None):
        m.get("s", limit)


@suite.law(needs=["pop_item"])
def pop_item_takes_the_latest(m: Conversations) -> None:
    """`pop_item` removes and gives that session's latest item, just one, or else `None`.

    Source: `Session.pop_item`.
    """
    m.say("s", ["a", "b", "a", "a"])
    m.say("t", ["a", "c"])
    for _ in range(2):
        m.pop("s")
        m.assert_matches_model()
    m.say("s", ["d"])
    for _ in range(4):
        m.get("s")
        m.pop("s")
    m.say("s", ["e"])


@suite.regression("pop_item_takes_the_latest")
def _(m: Conversations) -> None:
    """All at one instant, for a session that sorts by time."""
    with stopped_clock():
        for text in "cabbac":
            m.say("s", [text])
        m.pop("s")
        m.get("s", 2)


@suite.law()
def every_kind_of_item_comes_back_whole(m: Conversations) -> None:
    """Messages, tool calls, their results and reasoning come back with every field.

    Source: `TResponseInputItem`.
    """
    for kind in KINDS:
        m.work("s", [kind])
        m.get("s")
    m.work("s", KINDS, "b")
    m.reopen()
    for limit in range(len(KINDS)):
        m.get("s", limit)
    for _ in KINDS:
        m.pop("s")


@suite.law()
def sessions_stay_apart(m: Conversations) -> None:
    """Several sessions in one store each have their own items.

    Source: `Session`, the history of one specific session.
    """
    for session in "stsut":
        m.get(session)
        m.say(session, [session])
    for session in "st":
        m.get(session, 1)
    m.reopen()


@suite.law(needs=["clear_session"])
def clear_session_empties_only_that_session(m: Conversations) -> None:
    """After `clear_session` it is as a new one, and can be used again. Others keep their items.

    Source: `Session.clear_session`.
    """
    m.clear("s")
    m.say("ss", ["a"])
    for _ in range(2):
        m.say("s", ["b", "c"])
        m.work("s", KINDS)
        m.get("s")
        m.clear("s")
        m.assert_matches_model()
        m.pop("s")
    m.say("s", ["d"])
    m.reopen()


@suite.law()
def survives_reopening(m: Conversations) -> None:
    """A new object for the same directory and id has the same items, after any kind of write.

    Source: this suite. Pass `durable=False` for a session in memory.
    """
    for change in changes(m) * 2:
        change("s")
        m.reopen()
        m.get("s")


@suite.law(about="ids", ids=id_groups)
@pin(ids=ODD_IDS)
def look_alike_ids_stay_apart(m: Conversations, ids: list[str]) -> None:
    """However alike two ids are, each session has its own items, or is refused.

    Source: this suite.
    """

    def for_each(some: list[str], action: Callable[[str], None]) -> None:
        for number, id in enumerate(some):
            if number % CROWD == 0:
                m.reopen()
            action(id)

    for_each(ids, lambda id: m.say(id, [f"n{len(m.items)}"]))
    for_each(ids, m.get)
    for_each(ids[1::2], m.clear)
    for_each(ids[::2], m.pop)


@suite.law(about="values", values=st.lists(json_values, max_size=3))
@pin(values=[*ODD_VALUES, '{"b": 1,  "a": 1.0}'])
def any_value_survives(m: Conversations, values: list[Json]) -> None:
    """Any text or other Json in an item comes back exactly, also after reopening, or is refused.

    Source: this suite.
    """
    session = m.stand_ins.swap("ids", "s")
    for value in map(partial(m.stand_ins.swap, "values"), values):
        if isinstance(value, str):
            m.work(session, ["user", "call", "result"], value)
        else:
            m.add(session, [item("call", "a") | {"provider_data": {"v": value}}], given=value)
    m.reopen()


@suite.law(needs=["clear_session"])
def deleted_text_is_erased(m: Conversations) -> None:
    """An item that has been popped or cleared is in no file.

    Source: the option `erasure`.
    """
    m.say("s", [marker(0)])
    m.say("t", ["a", marker(1)])
    m.clear("s")
    m.pop("t")
    expect_gone(m, [marker(0), marker(1)], lambda m, text: m.say("s", [text]))


@suite.convention()
def two_objects_share_a_session(m: Conversations) -> None:
    """Two objects for one session, both open, see each other's changes.

    Source: none. The built-in sessions do, and a server makes an object for each request.
    """
    objects = [{}, {"second": True}] if m.can_reopen else [{}]
    for number, change in enumerate(changes(m) * 2):
        m.through = objects[number % len(objects)]
        change("s")
        for through in objects:
            m.through = through
            m.get("s")


@suite.convention()
def values_are_copied(m: Conversations) -> None:
    """Changing an item after `add_items`, or one that was read, changes nothing stored.

    Source: none. The built-in sessions store Json.
    """
    m.example.mutating_arguments = True
    m.work("s", ["reply", "user"])
    m.assert_matches_model()
