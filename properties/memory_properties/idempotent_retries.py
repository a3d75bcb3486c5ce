"""Kata 9: a tool call has its effect at most once, and is never lost in silence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    CrashMachine,
    Example,
    Id,
    Json,
    State,
    StoreRaised,
    Suite,
    Value,
    add_common_laws,
    pin,
    same,
    step,
)
from memory_properties.models.tool_calls import Attempt, Call, Failure, Ledger, clearly_differ
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LOOKALIKES,
    family_ids,
    id_families,
    json_objects,
    json_values,
    texts,
)

__all__ = ["CallJournal", "check", "tests"]


class CallJournal(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def call(
        self,
        call_id: str,
        args: dict[str, Json],
        execute: Callable[[str, dict[str, Json]], Json],
        lookup: Callable[[str], Json] | None = None,
    ) -> Json: ...


AT_MOST_ONCE, NO_CALL_LOST = "effects_happen_at_most_once", "recovery_loses_no_call"
DOUBT, CHANGED = "doubt_is_settled_or_reported", "changed_arguments_are_refused"
ARGS: State = {"to": "ann"}
FALSY: list[Json] = [None, False, 0, "", [], {}]
# A journal may take the tool's KeyError for a lookup's, or its ValueError for "nothing happened".
ERRORS = [TimeoutError, KeyError, ValueError, RuntimeError, OSError]

ids = family_ids("call")
failures: st.SearchStrategy[Failure] = st.sampled_from([None, "before", "after"])


class Retries(CrashMachine[CallJournal, Ledger]):
    """The model is the tool's own ledger, and which results the caller has been given."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, Ledger())

    @rule(call_id=ids, args=json_objects, result=json_values, lookup=st.booleans(), fails=failures)
    @step
    def call(
        self,
        call_id: Id,
        args: State = ARGS,
        result: Value = "sent",
        *,
        lookup: bool = False,
        fails: Failure = None,
        error: type[Exception] = TimeoutError,
    ) -> None:
        """One attempt. `result` is what the tool will answer, if the id is new."""
        earlier, before = self.model, self.model.calls.get(call_id)
        if before and clearly_differ(args, before.args) and self.is_checking(CHANGED):
            # If it ran with these and failed before its effect, either set might be the call's.
            fails = None if fails == "before" else fails
        elif before and not same(args, before.args):
            args = before.args
        fails = fails if self.can_rely_on(DOUBT) else None
        tool = Attempt(self, call_id, args, before, fails, error("the tool failed"))
        tool.update(before or Call(args, result))
        outcome: object
        try:
            with self.expecting_errors():
                outcome = self.store.call(call_id, args, tool.execute, *[tool.lookup] * lookup)
        except StoreRaised as raised:
            outcome = raised
            in_doubt = before and isinstance(raised.error, RuntimeError)
            explained = tool.executed or tool.call.happened or in_doubt
            if not explained and raised.is_rejection:
                self.model = earlier
                self.guarded.excuse(raised)
        self.require(not tool.repeated, tool.repetition)
        if self.example.law.name != AT_MOST_ONCE:
            problem = tool.problem(outcome, lookup)
            self.require(not problem, lambda: problem)
        if not isinstance(outcome, StoreRaised):
            tool.update(replace(tool.call, returned=True))
            self.mark("ack")
        elif tool.executed and fails:
            self.log(f"# execute raised {error.__name__} {fails} its effect")
        else:
            self.log(f"# raised {type(outcome.error).__name__}")

    @rule(call_id=ids, lookup=st.booleans())
    def retry(self, call_id: str, lookup: bool = False) -> None:
        known = self.model.calls.get(call_id)
        self.call(call_id, known.args if known else ARGS, lookup=lookup)

    @rule(call_id=ids, lookup=st.booleans(), choice=st.integers(0, 999))
    def crash_while_calling(self, call_id: str, lookup: bool, choice: int) -> None:
        if self.is_checking(AT_MOST_ONCE) and self.is_checking(NO_CALL_LOST):
            self.crash_once(partial(self.retry, call_id, lookup), choice)

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        for call_id in self.model.calls:
            self.retry(call_id)

    def call_all(self, names: Sequence[str], lookup: bool = False) -> None:
        for number, call_id in enumerate(names):
            self.call(call_id, ARGS, f"r{number}é", lookup=lookup)

    def settle(self) -> None:
        for call_id, call in self.model.calls.items():
            if not call.returned:
                self.retry(call_id, lookup=True)

    def resume(self) -> None:
        """Retry without the tool's help and then with it, make a new call, and reopen."""
        self.assert_matches_model()
        self.settle()
        self.call("new")
        self.reopen()
        self.assert_matches_model()

    def crash_while_calling_all(self, names: Sequence[str], lookup: bool, again: str) -> None:
        second = {"settle": self.settle, "retry": self.assert_matches_model}

        def carry_on() -> None:
            if again in second and self.model.calls:  # There are none if it crashed on opening.
                second[again]()
            else:
                self.call("next")

        script = partial(self.call_all, names, lookup)
        self.crash_everywhere(script, self.resume, carry_on if again else None)


suite = Suite("idempotent_retries", CallJournal, Retries, needs=["call"])
crash_scripts: dict[str, Any] = {
    "names": id_families().map(lambda family: family[-2:]),
    "lookup": st.booleans(),
    "again": st.sampled_from(["", "settle", "retry", "new"]),
}


@suite.law(about="ids", names=id_families())
@pin(names=["a", "b"])
@pin(names=LOOKALIKES)
def new_ids_always_run(m: Retries, names: list[str]) -> None:
    """A new id runs, with a lookup or without, even if its arguments are another call's.

    Do these ids, or these arguments, look the same to your journal?
    """
    m.call_all(names[::2])
    for call_id in names[1::2]:
        m.call(call_id, lookup=True)


@suite.law(args=json_objects, results=st.lists(json_values, min_size=1, max_size=2))
@pin(args=ARGS, results=["sent"])
@pin(args={}, results=FALSY)
@pin(args={"a": 1, "b": {"c": [0.0], "d": 2}}, results=[{"error": "x"}, "pending", "started"])
@pin(args=ARGS, results=list(range(260)))
def retries_return_the_first_result(m: Retries, args: State, results: list[Json]) -> None:
    """Once `call` has returned a result, every retry returns it and runs nothing.

    The order of their keys does not make the arguments different.
    """
    for number, result in enumerate(results):
        m.call(f"c{number}", args, result)
    m.call("c0", rewritten(args), lookup=True)


def rewritten(value: Any) -> Any:
    """The same Json, with its keys in reverse order."""
    if isinstance(value, dict):
        return {key: rewritten(value[key]) for key in reversed(value)}
    if isinstance(value, list):
        return [rewritten(item) for item in value]
    return value


@suite.law()
@pin(results=["sent", *FALSY], reopenings=2)
@pin(results=list(range(110)), reopenings=1)
def survives_reopening(m: Retries, results: list[Json], reopenings: int) -> None:
    """A new instance on the same directory remembers every call, and takes new ones."""
    for turn in range(reopenings):
        for number, result in enumerate(results):
            m.call(f"c{turn}n{number}", {"n": number, "x": "y"}, result)
        m.reopen()
        m.call("c0n0", {"x": "y", "n": 0})


@suite.law(about="ids", names=st.lists(texts, min_size=1, max_size=2))
@pin(names=AWKWARD_TEXT)
def any_text_is_a_valid_id(m: Retries, names: list[str]) -> None:
    """Any text can be an id: empty, long, or with a slash, a newline or NUL in it."""
    m.call_all(names)
    m.reopen()


@suite.law(about="values", values=st.lists(json_values, min_size=1, max_size=2))
@pin(values=[*AWKWARD_JSON, [*AWKWARD_TEXT], "x" * 100_000])
def any_json_survives(m: Retries, values: list[Json]) -> None:
    """Arguments reach the tool exactly, and results come back exactly, whatever they hold."""
    for number, value in enumerate(values):
        m.call(f"c{number}", {"value": value}, value)
    m.assert_matches_model()
    m.reopen()


@suite.law()
@pin(errors=ERRORS[:1], results=["sent"])
@pin(errors=ERRORS[1:], results=["sent"])
@pin(errors=ERRORS[:1], results=FALSY)
@pin(errors=ERRORS[:1], results=["sent"], others=110)
def doubt_is_settled_or_reported(
    m: Retries, errors: list[type[Exception]], results: list[Json], others: int = 0
) -> None:
    """A tool's error propagates. A retry then settles the call by lookup, or raises `RuntimeError`.

    An error does not say whether the effect happened. Only the tool knows.
    """
    moments: list[Failure] = ["after", "before"]
    cases = product(errors, results, moments, (False, True))
    for number, (error, result, fails, later) in enumerate(cases):
        call_id = f"c{number}"
        m.call(call_id, ARGS, result, fails=fails, error=error, lookup=later)
        if number == 1:  # A journal is compacted, which has to keep the doubt.
            m.call_all([f"other{other}" for other in range(others)])
            m.reopen()
        if later:
            m.reopen()
        m.retry(call_id)
        if later:  # Even the attempt that would settle it may fail.
            m.call(call_id, lookup=True, fails="after", error=error)
            m.retry(call_id)
        m.retry(call_id, lookup=True)
        m.retry(call_id)
    m.reopen()


@suite.law(pairs=st.lists(st.tuples(json_values, json_values), min_size=1, max_size=2))
@pin(pairs=[("ann", "bob")])
@pin(pairs=[(1, True), (False, 0), ([0.0], [False]), (1, "1"), (None, "None"), ("a", "A")])
@pin(pairs=[([1, 2], [2, 1]), ([], {}), ({}, {"a": None}), ({"a": 1}, [["a", 1]]), (-1, -2)])
@pin(pairs=[(2**53, 2**53 + 1), (0.3, 0.1 + 0.2), ("x" * 999 + "a", "x" * 999 + "b")])
@pin(pairs=[("ann", "bob")], amended=True)
def changed_arguments_are_refused(
    m: Retries, pairs: list[tuple[Json, Json]], amended: bool = False
) -> None:
    """An id whose effect has happened, retried with other arguments, raises `ValueError`.

    The old result would be the answer to another question.
    """
    for number, (first, second) in enumerate(pairs):
        if amended:  # Before its effect a call may take new arguments. Those that run count.
            m.call(f"done{number}", {"to": second}, fails="before")
            m.call(f"doubt{number}", {"to": second}, fails="before")
        m.call(f"done{number}", {"to": first}, lookup=amended)
        m.call(f"doubt{number}", {"to": first}, lookup=amended, fails="after")
        for call_id in (f"done{number}", f"doubt{number}"):
            for changed in ({"to": second}, {"to": first, "cc": None}, {}):
                m.call(call_id, changed, lookup=True)
            m.reopen()
            m.call(call_id, {"to": second})
    m.settle()


@suite.law(**crash_scripts)
@pin(names=["a"], lookup=False, again="")
@pin(names=["a", "b"], lookup=True, again="settle")
def effects_happen_at_most_once(m: Retries, names: list[str], lookup: bool, again: str) -> None:
    """Through any crashes and retries, an id's effect happens at most once.

    When the effect happens, is there a durable sign that it may have?
    """
    m.crash_while_calling_all(names, lookup, again)


@suite.law(**crash_scripts)
@pin(names=["a"], lookup=False, again="settle")
@pin(names=["a", "b"], lookup=False, again="retry")
@pin(names=["é"], lookup=True, again="new")
@pin(names=[f"c{number}" for number in range(52)], lookup=False, again="")
@pin(names=["a"], lookup=False, again="", earlier=20)
def recovery_loses_no_call(
    m: Retries, names: list[str], lookup: bool, again: str, earlier: int = 0
) -> None:
    """After a crash, a returned result is still known, and an interrupted call can be settled.

    Was everything that this answer rests on durable, including what an earlier process wrote?
    """
    m.call_all([f"earlier{number}" for number in range(earlier)])  # Opening may compact them.
    m.crash_while_calling_all(names, lookup, again)


def tour(m: Retries, name: str, value: str) -> None:
    for call_id in (name + value, name):
        m.call(call_id, {"list": [value]}, {"list": [value]})
    m.call(f"{value} in doubt", ARGS, [value], fails="after")
    m.retry(f"{value} in doubt", lookup=True)


add_common_laws(suite, tour)
check, tests = suite.check, suite.tests
