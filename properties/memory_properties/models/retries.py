"""Kata 9's state machine. Its tool can fail before or after an effect, and outlives any crash."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    CrashMachine,
    Example,
    Id,
    State,
    StoreRaised,
    Value,
    same,
    step,
)
from memory_properties.models.tool_calls import (
    LOOKUP_ERRORS,
    TOOL_ERRORS,
    Failure,
    ToolAttempt,
    ToolCall,
    ToolLedger,
    clearly_differ,
)
from memory_properties.strategies import family_ids, json_objects, json_values

AT_MOST_ONCE, NO_CALL_LOST = "effects_happen_at_most_once", "recovery_loses_no_call"
DOUBT, CHANGED = "doubt_is_settled_or_reported", "changed_arguments_are_refused"
ARGS: State = {"to": "ann"}

ids = family_ids("call")
failures: st.SearchStrategy[Failure] = st.sampled_from([None, "before", "after"])


def keeps_the_contract(attempt: ToolAttempt) -> None:
    assert not attempt.repeated, attempt.repetition()
    assert not attempt.problem(), attempt.problem()


class Retries(CrashMachine[Any, ToolLedger]):
    """The model is the tool's own ledger, and which results the caller has been given."""

    def __init__(self, example: Example) -> None:
        super().__init__(example, ToolLedger())
        #: What is asserted of each attempt at a call.
        self.claim: Callable[[ToolAttempt], None] = keeps_the_contract

    @rule(
        call_id=ids,
        args=json_objects,
        result=json_values,
        lookup=st.booleans(),
        fails=failures,
        error=st.sampled_from(TOOL_ERRORS),
    )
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
        lookup_error: type[Exception] | None = None,
    ) -> None:
        """One attempt. `result` is what the tool will answer, if the id is new."""
        earlier, before = self.model, self.model.calls.get(call_id)
        if before and clearly_differ(args, before.args) and self.is_checking(CHANGED):
            # If it ran with these and failed before its effect, either set might be the call's.
            fails = None if fails == "before" else fails
        elif before and not same(args, before.args):
            args = before.args
        fails = fails if self.can_rely_on(DOUBT) else None
        tool = ToolAttempt(self, call_id, args, before, fails, lookup, error("the tool failed"))
        if lookup_error and before and not before.returned:
            tool.lookup_error = lookup_error("the tool cannot be asked")
        tool.update(before or ToolCall(args, result))
        outcome: object
        try:
            with self.expecting_errors():
                outcome = self.store.call(call_id, args, tool.execute, *[tool.lookup] * lookup)
        except StoreRaised as raised:
            outcome = raised
            if raised.is_rejection and not (before or tool.executed):
                self.model = earlier
                self.guarded.excuse(raised)
        tool.outcome = outcome
        self.claim(tool)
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

    @rule(call_id=ids, error=st.sampled_from(LOOKUP_ERRORS))
    def fail_to_look_up(self, call_id: str, error: type[Exception]) -> None:
        if (known := self.model.calls.get(call_id)) and self.is_checking(DOUBT):
            self.call(call_id, known.args, lookup=True, lookup_error=error)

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
        """Resume after each crash. `again` names what the next run does as it is crashed too."""
        second = {"settle": self.settle, "retry": self.assert_matches_model}

        def carry_on() -> None:
            if again in second and self.model.calls:  # There are none if it crashed on opening.
                second[again]()
            else:
                self.call("next")

        script = partial(self.call_all, names, lookup)
        self.crash_everywhere(script, self.resume, carry_on if again else None)
