"""Kata 15's machine. Its steps can come in any order, and still make a valid conversation."""

from functools import wraps
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import Example, Machine, Text, Violation, copied, same, show, step
from memory_properties.models.talks import (
    AMPLE,
    ARGUMENTS,
    COUNTS,
    Count,
    Message,
    Talk,
    calls,
    one_each,
    phrases,
    reply,
    result,
    system,
    the_rest,
    user,
)
from memory_properties.strategies import texts

POSTCONDITIONS = SYSTEM_FIRST, A_TAIL, NO_ORPHAN, LATEST_TURN, IN_BUDGET, NO_WASTE = (
    "the_system_message_comes_first",
    "the_rest_is_an_unchanged_tail",
    "no_result_loses_its_call",
    "holds_the_whole_latest_turn",
    "stays_within_its_budget",
    "holds_every_turn_that_fits",
)

contents = phrases | phrases | texts


class Talking(Machine[Any]):
    """Where a step needs something said before it, such as a call's result, it says that first."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.model = Talk()
        #: The last window, until a message is added.
        self.shown: list[Message] | None = None
        #: How often the store has called `count`.
        self.counted = 0

    def open(self) -> None:
        @wraps(self.model.count)
        def count(message: Message) -> int:
            self.counted += 1
            return self.model.count(message)

        self.construct(self.model.budget, count)

    @initialize(size=st.integers(1, 12), count=st.sampled_from(COUNTS), prompt=st.none() | phrases)
    def start(self, size: int = AMPLE, count: Count = one_each, prompt: str | None = None) -> None:
        """The budget is that of `size` short messages."""
        self.model = Talk(size * count(user("a")), count=count)
        if prompt is not None:
            self.instruct(prompt)

    @step
    def add(self, message: Message) -> None:
        self.store.add(message)
        self.model.messages.append(message)
        self.shown = None

    @step
    def instruct(self, text: Text) -> None:
        if not self.model.messages:
            self.add(system(text))

    @rule(text=contents)
    @step
    def ask(self, text: Text) -> None:
        if self.finish_the_round():
            self.add(user(text))

    @rule(count=st.integers(1, 3), text=st.none() | phrases, arguments=st.sampled_from(ARGUMENTS))
    def call(self, count: int = 1, text: str | None = None, arguments: str = "{}") -> None:
        if self.take_the_floor():
            ids = (f"c{number + 1}" for number in range(count))
            self.add(calls(*ids, text=text, arguments=arguments))

    @rule(which=st.integers(0, 2), text=contents)
    @step
    def answer(self, which: int, text: Text) -> None:
        if awaited := self.model.awaited:
            self.add(result(awaited[which % len(awaited)], text))

    @rule(text=contents)
    @step
    def reply(self, text: Text) -> None:
        if self.take_the_floor():
            self.add(reply(text))

    @rule()
    @step
    def window(self) -> None:
        if not self.finish_the_round():
            return
        window = checked(self.store.window())
        self.assert_postconditions(window)
        if self.shown is not None and self.can_rely_on("looking_changes_nothing"):
            assert same(window, self.shown), "no message was added since the last window:"
        self.shown = copied(window)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        self.window()

    def assert_postconditions(self, window: list[Message]) -> None:
        talk, rest = self.model, the_rest(window)
        if self.judges(SYSTEM_FIRST) and talk.system:
            assert [it["role"] for it in window[:1]] == ["system"], "the first role:"
        if self.judges(A_TAIL):
            assert same(rest, talk.tail(len(rest))), "leaving out the system message:"
            instructions = [it for it in window if it["role"] == "system"]
            assert same(instructions, talk.system[: len(instructions)]), "the system message:"
        if self.judges(NO_ORPHAN) and rest:
            assert rest[0]["role"] != "tool", talk.fault("a result has lost its call", window)
        if self.judges(LATEST_TURN):
            turn = talk.latest_turn
            assert len(rest) >= len(turn), talk.fault("the latest turn is cut", window, turn)
        if self.judges(IN_BUDGET) and len(rest) > len(talk.latest_turn):
            assert talk.cost(window) <= talk.budget, talk.fault("over budget", window)
        if self.judges(NO_WASTE):
            turns = talk.turns_that_fit
            assert len(rest) >= len(turns), talk.fault("more turns fit", window, turns)

    def judges(self, postcondition: str) -> bool:
        """The law of one postcondition leaves the others alone. Any other law makes them all."""
        if self.example.law.name in POSTCONDITIONS:
            return self.is_checking(postcondition)
        return self.can_rely_on(postcondition)

    def finish_the_round(self) -> bool:
        """False if the store has refused a result, after which nothing valid can be said."""
        for call_id in self.model.awaited:
            self.add(result(call_id, "ok"))
        return not self.model.awaited

    def take_the_floor(self) -> bool:
        if self.finish_the_round() and not self.model.is_in_a_turn:
            self.ask("a")
        return self.model.is_in_a_turn and not self.model.awaited


def checked(answer: object) -> list[Message]:
    """`answer`, if it has the shape of a window. Otherwise no postcondition means anything."""
    if isinstance(answer, list) and all(isinstance(it, dict) and "role" in it for it in answer):
        return answer
    raise Violation(f"expected a list of messages    got {show(answer)}")
