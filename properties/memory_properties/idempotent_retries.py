"""Kata 9: a tool call has its effect at most once, and is never lost in silence.

The journal's answers cannot show how often an effect happened, so the laws supply the tool and ask
it. Those about crashes use a fuller one, from `models/retries.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from hypothesis import strategies as st

from memory_properties.authoring import (
    Json,
    Suite,
    copied,
    expect_error,
    expect_refusal,
    pin,
    reopen,
    same,
)
from memory_properties.models.retries import Retries
from memory_properties.models.tool_calls import ToolAttempt
from memory_properties.strategies import id_families, json_values, texts

__all__ = ["CallJournal", "check", "suite", "tests"]


class CallJournal(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def call(
        self,
        call_id: str,
        args: dict[str, Json],
        execute: Callable[[str, dict[str, Json]], Json],
        lookup: Callable[[str], Json] | None = None,
    ) -> Json: ...


@dataclass
class Tool:
    """The model: a tool that notes the id of each effect, and can be asked about it later."""

    result: Json = "sent"
    times_out: bool = False
    effects: list[str] = field(default_factory=list)

    def execute(self, call_id: str, args: dict[str, Json]) -> Any:
        self.effects.append(call_id)
        if self.times_out:
            raise TimeoutError("the effect has happened, but its answer was lost")
        return copied(self.result)

    def lookup(self, call_id: str) -> Any:
        if call_id not in self.effects:
            raise KeyError(call_id)
        return copied(self.result)


EFFECTS = "the ids of the effects that have happened:"

crash_scripts: dict[str, Any] = {
    "names": id_families().map(lambda family: family[-2:]),
    "lookup": st.booleans(),
    "again": st.sampled_from(["", "settle", "retry", "new"]),
}

suite = Suite(
    "idempotent_retries",
    CallJournal,
    Retries,
    needs=["call"],
    regressions="memory_properties.regressions.idempotent_retries",
)


@suite.law(about="ids", names=id_families())
@pin(names=["a", "b"])
def new_ids_always_run(store: CallJournal, names: list[str]) -> None:
    """A new id runs, with a lookup or without, even if its arguments are another call's.

    Do these ids, or these arguments, look the same to your journal?
    """
    tool = Tool()
    for call_id in names:
        assert store.call(call_id, {"to": "ann"}, tool.execute) == "sent"
    assert tool.effects == names, EFFECTS


@suite.law(result=json_values)
@pin(result="sent")
@pin(result=None)  # `if saved is None` takes it for a call that never ran.
def retries_return_the_first_result(store: CallJournal, result: Json) -> None:
    """Once `call` has returned a result, every retry returns it and runs nothing.

    The order of their keys does not make the arguments different.
    """
    tool = Tool(result)
    for _ in range(2):
        assert same(store.call("c", {"to": "ann"}, tool.execute), result)
    assert tool.effects == ["c"], EFFECTS


@suite.law()
def survives_reopening(store: CallJournal) -> None:
    """A new instance on the same directory remembers every call, and takes new ones."""
    tool = Tool()
    store.call("c", {"to": "ann"}, tool.execute)
    reopen(store)
    assert store.call("c", {"to": "ann"}, tool.execute) == "sent"
    assert tool.effects == ["c"], EFFECTS


@suite.law(about="ids", call_id=texts)
@pin(call_id="a/b")  # Two folders, to a journal that makes paths of ids.
def any_text_is_a_valid_id(store: CallJournal, call_id: str) -> None:
    """Any text can be an id: empty, long, or with a slash, a newline or NUL in it."""
    assert store.call(call_id, {"to": "ann"}, Tool().execute) == "sent"


@suite.law(about="values", value=json_values)
@pin(value="a\u2028b")  # `splitlines` ends a line at it.
def any_json_survives(store: CallJournal, value: Json) -> None:
    """Arguments reach the tool exactly, and results come back exactly, whatever they hold."""
    tool = Tool(value)
    store.call("c", {"value": value}, tool.execute)
    reopen(store)
    assert same(store.call("c", {"value": value}, tool.execute), tool.result)


@suite.law()
def doubt_is_settled_or_reported(store: CallJournal) -> None:
    """A tool's error propagates. A retry then settles the call by lookup, or raises `RuntimeError`.

    An error does not say whether the effect happened. Only the tool knows.
    """
    tool = Tool(times_out=True)
    expect_error(lambda: store.call("c", {"to": "ann"}, tool.execute), TimeoutError)
    tool.times_out = False
    assert store.call("c", {"to": "ann"}, tool.execute, tool.lookup) == "sent"
    assert tool.effects == ["c"], EFFECTS


@suite.law()
@pin(first="ann", second="bob")
@pin(first=1, second=True)  # Python takes them for equal.
def changed_arguments_are_refused(store: CallJournal, first: Json, second: Json) -> None:
    """An id whose effect has happened, retried with other arguments, raises `ValueError`.

    The old result would be the answer to another question.
    """
    tool = Tool()
    store.call("c", {"to": first}, tool.execute)
    expect_refusal(lambda: store.call("c", {"to": second}, tool.execute))
    assert tool.effects == ["c"], EFFECTS


@suite.law(about="files", **crash_scripts)
@pin(names=["a"], lookup=False, again="")
@pin(names=["a", "b"], lookup=True, again="settle")  # Settling a doubt can be interrupted too.
def effects_happen_at_most_once(m: Retries, names: list[str], lookup: bool, again: str) -> None:
    """Through any crashes and retries, an id's effect happens at most once.

    When the effect happens, is there a durable sign that it may have?
    """

    def claim(attempt: ToolAttempt) -> None:  # About each call, and each retry after a crash.
        assert not attempt.repeated, attempt.repetition()

    m.claim = claim
    m.crash_while_calling_all(names, lookup, again)


@suite.law(about="files", **crash_scripts)
@pin(names=["a"], lookup=False, again="settle")
def recovery_loses_no_call(m: Retries, names: list[str], lookup: bool, again: str) -> None:
    """After a crash, a returned result is still known, and an interrupted call can be settled.

    Was everything that this answer rests on durable, including what an earlier process wrote?
    """

    def claim(attempt: ToolAttempt) -> None:
        assert not attempt.repeated, attempt.repetition()
        assert not attempt.problem(), attempt.problem()  # Such as a result that was made up.

    m.claim = claim
    m.crash_while_calling_all(names, lookup, again)


check, tests = suite.check, suite.tests
