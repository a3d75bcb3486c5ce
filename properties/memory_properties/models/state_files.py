"""What kata 10 works on: the file, well and badly formed, and the steps that migrate it."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Literal, TypeAlias, TypedDict

from memory_properties.authoring import State, copied, mutate


class Document(TypedDict):
    schema_version: int
    state: State


#: A readable file, the text of an unreadable one, or no file.
File: TypeAlias = Document | str | None
#: What steps do with a state. A step need not change it, and need not leave anything in it.
Effect: TypeAlias = Literal["wrap", "keep", "empty"]
EFFECTS: list[Effect] = ["wrap", "keep", "empty"]


def encoded(version: int, state: State) -> bytes:
    """A good file from another program, which orders, spaces and escapes its JSON differently."""
    text = json.dumps({"state": state, "schema_version": version}, ensure_ascii=False)
    return f" {text}\r\n".encode()


def decoded(data: bytes | None) -> File:
    if data is None:
        return None
    with suppress(ValueError):
        match json.loads(data.decode("utf-8-sig")):
            case {"schema_version": version, "state": dict(state)} if type(version) is int:
                return Document(schema_version=version, state=state)
    return data.decode(errors="backslashreplace")


def unreadable_files(version: int) -> list[bytes]:
    """Files that are not of the format, most of them only just, for a program at `version`."""
    good = b'{"schema_version": %d, "state": {"n": "tea"}}' % version
    versions = [str(version), float(version), version + 0.5, True, False, None, [version]]
    documents: list[object] = [
        *({"schema_version": it, "state": {}} for it in versions),
        *({"state": {}}, {}, {"version": version, "state": {}}, {"schema_version": version}),
        *({"schema_version": version, "state": it} for it in (None, [1], "", 1)),
        *(None, [], version, ["schema_version", "state"], "schema_version state"),
    ]
    broken = [b"", b"\n", good[:-1], good + b"}", good + b"\n" + good, bytes(len(good))]
    broken += [good.replace(b'"', b"'"), good.replace(b"tea", "thé".encode("latin-1"))]
    return [*(json.dumps(it).encode() for it in documents), *broken]


def upgraded(state: State, numbers: Iterable[int], effect: Effect) -> State:
    """Wrapping leaves a trace of every step, and of their order."""
    for number in numbers:
        state = {f"v{number + 1}": state} if effect == "wrap" else state if effect == "keep" else {}
    return state


class StepFailed(ValueError):
    """A step's own `ValueError`, which must not be swapped for a refusal."""


#: Each is an error that a store may be catching for a reason of its own.
STEP_ERRORS = [RuntimeError, KeyError, StepFailed, FileNotFoundError, TypeError]


class Steps:
    """Makes steps, and keeps which of them ran and what they returned."""

    def __init__(self, effect: Effect) -> None:
        self.effect = effect
        self.ran: list[int] = []
        self.results: list[State] = []

    def working(self, number: int) -> Callable[[State], State]:
        def step(state: State) -> State:
            result = upgraded(copied(state), [number], self.effect)
            if number % 2:  # Some steps build a new dict, and some change the one they are given.
                state.clear()
                state.update(result)
                result = state
            self.ran.append(number)
            self.results.append(result)
            return result

        step.__name__ = f"{self.effect}_{number}"
        return step

    def failing(self, error: type[Exception]) -> Callable[[State], State]:
        def step(state: State) -> State:
            mutate(state)
            raise error("the step failed halfway")

        step.__name__ = f"raise_{error.__name__}"
        return step
