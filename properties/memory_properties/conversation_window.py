"""Kata 15: the model is shown as much of the conversation as fits, and never a broken piece.

Several windows can be right, so there is no model answer to compare with. Each law is a
postcondition: something that is true of every right window. Once the messages are known to be a
tail, their number says which they are, so the later laws need only count.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from memory_properties.authoring import Suite, expect_refusal, pin, reopen, same
from memory_properties.models.talking import Talking, checked
from memory_properties.models.talks import (
    Count,
    Message,
    Talk,
    calls,
    count_words,
    one_each,
    reply,
    result,
    system,
    talks,
    the_rest,
    user,
)
from memory_properties.strategies import texts

__all__ = ["Conversation", "Message", "check", "suite", "tests"]


class Conversation(Protocol):
    def __init__(self, directory: Path, budget: int, count: Callable[[Message], int]) -> None: ...
    def add(self, message: Message) -> None: ...
    def window(self) -> list[Message]: ...


NewStore = Callable[[int, Count], Conversation]
ROUND = [calls("c1"), result("c1", "ok")]


def told(new_store: NewStore, talk: Talk) -> Conversation:
    store = new_store(talk.budget, talk.count)
    for message in talk.messages:
        store.add(message)
    return store


def window_after(new_store: NewStore, talk: Talk) -> list[Message]:
    return checked(told(new_store, talk).window())


suite = Suite(
    "conversation_window",
    Conversation,
    Talking,
    needs=["add", "window"],
    regressions="memory_properties.regressions.conversation_window",
)


@suite.law(talk=talks())
@pin(talk=Talk(2, [system("s"), user("a"), user("b")]))  # It is also the oldest message.
def the_system_message_comes_first(new_store: NewStore, talk: Talk) -> None:
    """The system message, if there is one, comes first, however long the conversation is."""
    window = window_after(new_store, talk)
    if talk.system:
        assert [it["role"] for it in window[:1]] == ["system"], "the first role:"


@suite.law(talk=talks())
@pin(talk=Talk(1, [user("a"), user("b")]))
@pin(talk=Talk(9, [user("a"), *ROUND]))  # There is more to a message than its role and content.
def the_rest_is_an_unchanged_tail(new_store: NewStore, talk: Talk) -> None:
    """The rest of the window is a tail of the other messages, in order. No message is changed."""
    rest = the_rest(window_after(new_store, talk))
    assert same(rest, talk.tail(len(rest))), "leaving out the system message:"


@suite.law(talk=talks())
@pin(talk=Talk(3, [user("a"), *ROUND, reply("b"), user("c")]))  # The last three just fit.
def no_result_loses_its_call(new_store: NewStore, talk: Talk) -> None:
    """The tail never starts with a tool message.

    A model's API refuses a result whose call it cannot see.
    """
    window = window_after(new_store, talk)
    for first in the_rest(window)[:1]:
        assert first["role"] != "tool", talk.fault("a result has lost its call", window)


@suite.law(talk=talks())
@pin(talk=Talk(1, [user("a"), reply("b")]))
def holds_the_whole_latest_turn(new_store: NewStore, talk: Talk) -> None:
    """The window holds the last user message and all that follows it, even over budget."""
    window, turn = window_after(new_store, talk), talk.latest_turn
    assert len(the_rest(window)) >= len(turn), talk.fault("the latest turn is cut", window, turn)


@suite.law(talk=talks())
@pin(talk=Talk(2, [system("s"), user("a"), user("b")]))  # The system message counts too.
def stays_within_its_budget(new_store: NewStore, talk: Talk) -> None:
    """A window that holds more than the system message and the latest turn is within budget."""
    window = window_after(new_store, talk)
    if len(the_rest(window)) > len(talk.latest_turn):
        assert talk.cost(window) <= talk.budget, talk.fault("over budget", window)


@suite.law(talk=talks())
@pin(talk=Talk(2, [user("a"), user("b")]))  # To use up the budget exactly is to fit.
@pin(talk=Talk(1, [user(""), user("a")], count_words))  # A turn that counts zero always fits.
def holds_every_turn_that_fits(new_store: NewStore, talk: Talk) -> None:
    """The window holds the longest run of latest whole turns that fits beside the system message.

    It may also hold the end of the turn before them.
    """
    window, turns = window_after(new_store, talk), talk.turns_that_fit
    assert len(the_rest(window)) >= len(turns), talk.fault("more turns fit", window, turns)


@suite.law(talk=talks())
@pin(talk=Talk(9, [system("s"), user("a")]))
def looking_changes_nothing(new_store: NewStore, talk: Talk) -> None:
    """`window` changes nothing: a second call gives the same, and so do later ones."""
    store = told(new_store, talk)
    first = checked(store.window()).copy()
    assert same(store.window(), first)


@suite.law(talk=talks())
@pin(talk=Talk(9, [system("s"), user("a")]))
def survives_reopening(new_store: NewStore, talk: Talk) -> None:
    """Reopening gives the same window as before, and may come in the middle of a round."""
    store = told(new_store, talk)
    before = checked(store.window()).copy()
    reopen(store)
    assert same(store.window(), before)


@suite.law(about="values", text=texts)
@pin(text="a\u2028b")  # Two lines, to `str.splitlines`.
def any_text_survives(store: Conversation, text: str) -> None:
    """Any text in a message comes back exactly, also after reopening."""
    store.add(user(text))
    reopen(store)
    assert [it.get("content") for it in checked(store.window())] == [text]


@suite.convention()
def a_budget_of_zero_is_valid(m: Talking) -> None:
    """With a budget of zero, the window is what counts zero, or else what it always has to hold.

    Is zero taken for "no limit", or for "not given"?
    """
    m.start(0)
    with m.expecting_errors():  # So that `rejects` excuses none.
        m.ask("a")
    m.ask("b")
    m.window()  # The machine's step, which asserts all the postconditions above.


@suite.convention()
def refuses_a_negative_budget(new_store: NewStore) -> None:
    """The constructor raises `ValueError` for a budget below zero."""
    expect_refusal(lambda: new_store(-1, one_each))


check, tests = suite.check, suite.tests
