"""The model of a session is a list of items."""

from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import Example, Id, Text, same, step
from memory_properties.frameworks._machine import BackendMachine, sample
from memory_properties.strategies import family_ids, texts

Item = dict[str, Any]


def item(kind: str, text: str) -> Item:
    part: Item = {"type": "output_text", "text": text, "annotations": [], "logprobs": None}
    kinds: dict[str, Item] = {
        "user": {"role": "user", "content": text},
        "system": {"role": "system", "content": text},
        "reply": {"id": "m1", "type": "message", "role": "assistant", "content": [part]},
        "call": {"type": "function_call", "call_id": "c1", "name": "f", "arguments": text},
        "result": {"type": "function_call_output", "call_id": "c1", "output": text},
        "reasoning": {"id": "r1", "type": "reasoning", "summary": [], "encrypted_content": text},
        "image": {"role": "user", "content": [{"type": "input_image", "image_url": text}]},
    }
    return kinds[kind]


KINDS = ["user", "system", "reply", "call", "result", "reasoning", "image"]
sessions = family_ids("session")


class Conversations(BackendMachine):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.items: dict[str, list[Item]] = {}
        #: Keywords for the bridge, which choose among the objects of one session.
        self.through: dict[str, bool] = {}

    @rule(session=sessions, texts=st.lists(texts, max_size=3))
    @step
    def say(self, session: Id, texts: list[Text]) -> None:
        self.add(session, [item("user", text) for text in texts], given=texts)

    @rule(session=sessions, kinds=st.lists(st.sampled_from(KINDS), min_size=1, max_size=3))
    @step(relies_on="every_kind_of_item_comes_back_whole")
    def work(self, session: Id, kinds: list[str], text: str = "a") -> None:
        self.add(session, [item(kind, text) for kind in kinds], given=text)

    def add(self, session: str, items: list[Item], given: object) -> None:
        self.call(
            "add_items", session, items, given=(self._unless_used(session), given), **self.through
        )
        self.items.setdefault(session, []).extend(items)

    @rule(session=sessions, limit=st.none() | st.integers(0, 3))
    @step
    def get(self, session: Id, limit: int | None = None) -> None:
        if limit is not None and not self.can_rely_on("a_limit_gives_the_latest"):
            return
        items, how = self.items.get(session, []), {} if limit is None else {"limit": limit}
        got = self.call(
            "get_items", session, given=self._unless_used(session), **how, **self.through
        )
        assert same(got, items if limit is None else items[max(len(items) - limit, 0) :])

    @rule(session=sessions)
    @step(relies_on="pop_item_takes_the_latest")
    def pop(self, session: Id) -> None:
        got = self.call("pop_item", session, given=self._unless_used(session), **self.through)
        items = self.items.get(session)
        assert same(got, items.pop() if items else None)

    @rule(session=sessions)
    @step(relies_on="clear_session_empties_only_that_session")
    def clear(self, session: Id) -> None:
        self.call("clear_session", session, given=self._unless_used(session), **self.through)
        self.items.get(session, []).clear()

    def assert_matches_model(self) -> None:
        for session in sample([*self.items]):
            self.get(session)

    def _unless_used(self, session: str) -> object:
        return () if self.items.get(session) else session
