"""Kata 15's conversations: their messages, ways to count them, and what a window has to hold."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from hypothesis import strategies as st

Message: TypeAlias = dict[str, Any]
Count: TypeAlias = Callable[[Message], int]

#: A budget that no conversation here uses up.
AMPLE = 10**9
#: Each changes if it is parsed and written out again, but for the first.
ARGUMENTS = ["{}", '{"to":"bob","cc":[1.0, "é"]}', '{ "b": 1e3, "a": "\\u00e9" }']


def system(text: str) -> Message:
    return {"role": "system", "content": text}


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def reply(text: str) -> Message:
    return {"role": "assistant", "content": text}


def calls(*ids: str, text: str | None = None, arguments: str = "{}", name: str = "f") -> Message:
    made = [
        {"id": it, "type": "function", "function": {"name": name, "arguments": arguments}}
        for it in ids
    ]
    return {"role": "assistant", "content": text, "tool_calls": made}


def result(call_id: str, text: str) -> Message:
    return {"role": "tool", "content": text, "tool_call_id": call_id}


def one_each(message: Message) -> int:
    return 1


def count_words(message: Message) -> int:
    """A call counts as a word. An empty message counts zero."""
    return len(str(message.get("content") or "").split()) + len(message.get("tool_calls") or ())


def count_json(message: Message) -> int:
    """Every field matters, as it does to a real tokeniser."""
    return len(json.dumps(message, default=str))


COUNTS = [one_each, count_words, count_json]


def the_rest(window: Sequence[Message]) -> list[Message]:
    """All of a window but its system message, wherever that stands."""
    at = next((at for at, it in enumerate(window) if it["role"] == "system"), len(window))
    return [*window[:at], *window[at + 1 :]]


@dataclass
class Talk:
    """All that a store has been told."""

    budget: int = AMPLE
    messages: list[Message] = field(default_factory=list)
    count: Count = one_each

    @property
    def system(self) -> list[Message]:
        """The system message, or nothing."""
        return [it for it in self.messages[:1] if it["role"] == "system"]

    def tail(self, length: int) -> list[Message]:
        """The last so many of the other messages."""
        return self.messages[max(len(self.system), len(self.messages) - length) :]

    def cost(self, messages: Sequence[Message]) -> int:
        return sum(map(self.count, messages))

    @property
    def latest_turn(self) -> list[Message]:
        return next(self._turns_backwards(), [])

    @property
    def turns_that_fit(self) -> list[Message]:
        """The longest run of latest whole turns that fits beside the system message."""
        room, length = self.budget - self.cost(self.system), 0
        for turn in self._turns_backwards():
            room -= self.cost(turn)
            if room < 0:
                break
            length += len(turn)
        return self.tail(length)

    @property
    def awaited(self) -> list[str]:
        """The id of each call that has no result yet."""
        answered = set()
        for message in reversed(self.messages):
            if message["role"] != "tool":
                ids = (call["id"] for call in message.get("tool_calls", ()))
                return [it for it in ids if it not in answered]
            answered.add(message["tool_call_id"])
        return []

    @property
    def is_in_a_turn(self) -> bool:
        """Whether the assistant may speak, once every call has its result."""
        return any(it["role"] in ("user", "tool") for it in self.messages[-1:])

    def fault(self, what: str, window: Sequence[Message], least: Sequence[Message] = ()) -> str:
        """A failure's text, with each message as its role and its count."""
        needed = [f"at least {self._outline([*self.system, *least])}"] if least else []
        got = f"got      {self._outline(window)}"
        heading = f"{what} (by role and count; the budget is {self.budget:,}):"
        return "\n".join([heading, *needed, got])

    def _outline(self, window: Sequence[Message]) -> str:
        parts = [f"{it['role']} {self.count(it)}" for it in window]
        if len(parts) > 6:
            parts[3:-2] = [f"… ({len(parts):,} in all)"]
        return f"[{', '.join(parts)}] = {self.cost(window):,}"

    def _turns_backwards(self) -> Iterator[list[Message]]:
        end = len(self.messages)
        for start in reversed(range(end)):
            if self.messages[start]["role"] == "user":
                yield self.messages[start:end]
                end = start


#: Few, so that equal messages repeat, and of different counts.
phrases = st.sampled_from(["a", "a b", "", "a b c d e"])


def _round(order: list[str], text: str | None, arguments: str, answer: str) -> list[Message]:
    asked = calls(*sorted(order), text=text, arguments=arguments)
    return [asked, *(result(it, answer) for it in order)]


def _turn(question: str, rounds: list[list[Message]], answer: str | None) -> list[Message]:
    middle = [message for each in rounds for message in each]
    return [user(question), *middle, *([] if answer is None else [reply(answer)])]


_orders = st.sampled_from([["c1"], ["c1", "c2"], ["c3", "c1", "c2"]])
_rounds = st.builds(_round, _orders, st.none() | phrases, st.sampled_from(ARGUMENTS), phrases)
_turns = st.builds(_turn, phrases, st.lists(_rounds, max_size=2), st.none() | phrases)


@st.composite
def talks(draw: st.DrawFn) -> Talk:
    """A random budget seldom lands on an edge. This one is within 1 of what some tail costs."""
    opening = draw(st.lists(phrases.map(system), max_size=1))
    turns = draw(st.lists(_turns, min_size=1, max_size=3))
    others = [message for turn in turns for message in turn]
    talk = Talk(messages=opening + others, count=draw(st.sampled_from(COUNTS)))
    edge = talk.cost(opening + talk.tail(draw(st.integers(0, len(others)))))
    talk.budget = max(1, edge + draw(st.integers(-1, 1)))
    return talk
