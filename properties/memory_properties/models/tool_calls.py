"""Kata 9's model: a tool that keeps a ledger, and what each attempt at a call must come to."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from memory_properties.authoring import (
    CrashMachine,
    Json,
    StoreRaised,
    copied,
    same,
    show,
    show_mismatch,
)

Failure = Literal["before", "after"] | None

#: A journal may take the tool's KeyError for a lookup's, or its ValueError for "nothing happened".
TOOL_ERRORS = [
    TimeoutError,
    KeyError,
    ValueError,
    RuntimeError,
    OSError,
    ConnectionRefusedError,
    TypeError,
]
#: Only a KeyError says that the tool did not run the call. These are its neighbours.
LOOKUP_ERRORS = [
    IndexError,
    LookupError,
    TimeoutError,
    ValueError,
    FileNotFoundError,
    ConnectionError,
]


@dataclass(frozen=True)
class ToolCall:
    """What is true of one id that has been attempted."""

    args: dict[str, Json]
    result: Json
    happened: bool = False
    returned: bool = False


@dataclass(frozen=True)
class ToolLedger:
    calls: dict[str, ToolCall] = field(default_factory=dict)

    def having(self, call_id: str, call: ToolCall) -> Self:
        return replace(self, calls={**self.calls, call_id: call})

    def crashed(self) -> Self:
        return self  # The tool is elsewhere, and forgets nothing.


@dataclass
class ToolAttempt:
    """The tool, for the length of one `call`. It notes what it sees, and is asked afterwards:
    a complaint raised inside the journal could be caught there."""

    machine: CrashMachine[Any, ToolLedger]
    call_id: str
    args: dict[str, Json]
    #: The id's state before this attempt. None if it is new.
    before: ToolCall | None
    fails: Failure
    had_lookup: bool
    error: Exception
    #: What `lookup` raises in place of an answer, if the tool cannot be asked just now.
    lookup_error: Exception | None = None
    executed: bool = False
    repeated: bool = False
    misuse: str = ""
    looked_up: bool = False
    lookup_failed: bool = False
    #: What `call` returned, or else the `StoreRaised`.
    outcome: object = None

    @property
    def call(self) -> ToolCall:
        return self.machine.model.calls[self.call_id]

    def update(self, call: ToolCall) -> None:
        self.machine.model = self.machine.model.having(self.call_id, call)

    def execute(self, call_id: str, args: dict[str, Json]) -> Json:
        self.executed = True
        self.repeated |= self.call.happened
        if call_id != self.call_id or not same(args, self.args):
            self.misuse = f"execute was given {show(call_id)}, {show(args)}"
        if self.fails != "before":
            self.update(replace(self.call, args=self.args, happened=True))
            self.machine.mark("fact", "execute: the effect happens")
        if self.fails:
            raise self.error
        result: Json = copied(self.call.result)
        return result

    def lookup(self, call_id: str) -> Json:
        if self.lookup_error:
            self.lookup_failed = True
            self.machine.log(f"# lookup raises {type(self.lookup_error).__name__}")
            raise self.lookup_error
        call = self.machine.model.calls.get(call_id)
        if call is None or not call.happened:
            raise KeyError(call_id)
        self.looked_up = True
        result: Json = copied(call.result)
        return result

    def repetition(self) -> str:
        known = f", though lookup had returned {show(self.call.result)}" * self.looked_up
        return f"execute ran again{known}: the effect happened twice"

    def problem(self) -> str:
        """What is wrong with the outcome, if anything is."""
        outcome, had_lookup = self.outcome, self.had_lookup
        error = outcome.error if isinstance(outcome, StoreRaised) else None
        shown = (
            f"an error:\n{outcome.problem}" if isinstance(outcome, StoreRaised) else show(outcome)
        )
        got = f"got {shown}"
        in_doubt = self.before is not None and not self.before.returned
        may_doubt = in_doubt and not had_lookup
        admits_doubt = may_doubt and isinstance(error, RuntimeError)

        def is_tolerated(wanted: str) -> bool:
            example = self.machine.example
            return isinstance(outcome, StoreRaised) and example.tolerates(outcome, wanted)

        if self.misuse:
            return self.misuse
        if self.lookup_failed and error and not self.executed:
            return ""  # The call is still in doubt, and any error says so.
        if self.before and clearly_differ(self.args, self.before.args):
            if self.before.happened:
                rejected = isinstance(outcome, StoreRaised) and outcome.is_listed
                refused = isinstance(error, ValueError) or rejected or admits_doubt
                refused = refused or is_tolerated("ValueError")
                return "" if refused else f"the arguments differ: expected ValueError    {got}"
            if error and not self.executed:
                return ""  # Nothing has happened yet, and the journal need not take a change.
        if self.executed and self.fails:
            wanted = f"the tool's {type(self.error).__name__}"
            propagated = type(error) is type(self.error) or is_tolerated(wanted)
            return "" if propagated else f"expected {wanted}    {got}"
        if may_doubt and not self.executed and (admits_doubt or is_tolerated("RuntimeError")):
            return ""
        if not self.call.happened:
            other = " or RuntimeError" if may_doubt else ""
            return f"the tool has never run this call: expected it to run{other}    {got}"
        if error:
            return f"expected {show(self.call.result)}    {got}"
        return "" if same(outcome, self.call.result) else show_mismatch(outcome, self.call.result)


def clearly_differ(one: Json, other: Json) -> bool:
    """Different as Json, leaving aside `1` against `1.0`, which is not judged."""
    return not same(_without_floats(one), _without_floats(other))


def _without_floats(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _without_floats(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_floats(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
