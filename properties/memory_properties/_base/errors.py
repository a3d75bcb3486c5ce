"""The ways in which an example, a property or a whole run can stop early."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Literal, Self

from memory_properties._base.calls import Call

Obstacle = Literal["method", "platform", "store", "server"]


class UsageError(ValueError, TypeError):
    """The suite was called wrongly, or a solution file could not be used."""


class Violation(Exception):
    """The store broke its contract.

    `problem` is shown under the last call. `transcript` is filled in as the example ends,
    unless the raiser has a better history to tell, such as a crash timeline.
    """

    def __init__(self, problem: str, *, transcript: list[str] | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self.transcript = transcript
        self.output = ""
        #: The calls of its example, and those that earlier examples made.
        self.calls: Sequence[Call] = ()
        self.earlier_calls: Sequence[Call] = ()
        #: For the report, if this is the counterexample that it shows.
        self.notes: list[str] = []
        #: If it is about one outcome: what that was, and which answers or errors would be right.
        self.got: object = None
        self.allowed: tuple[object, ...] = ()

    def expecting(self, allowed: Iterable[object], got: object = None) -> Self:
        self.allowed, self.got = tuple(allowed), got
        return self


class StoreRaised(Violation):
    """A call into the store raised `error`."""

    def __init__(self, error: BaseException, problem: str) -> None:
        super().__init__(problem)
        self.error = error
        #: The call that raised it, and whether the option `rejects` lists it.
        self.call: Call | None = None
        self.is_listed = False
        #: Whether it may be the store's way to refuse input. At the safety level any error may.
        self.is_rejection = False


class Hung(Violation):
    """A call ran into its time limit. Trying it again, as shrinking would, takes too long."""


class FailedAssert(Violation, AssertionError):
    """An `assert` in a law or a step was false."""


class Escaped(Violation):
    """The store reached outside its directory, whichever property was running."""


class CannotCheck(Exception):
    """This property cannot be judged. The message gives the reason and the remedy."""

    def __init__(self, reason: str, obstacle: Obstacle = "store") -> None:
        super().__init__(reason)
        self.obstacle: Obstacle = obstacle


class StepSkipped(Exception):
    """One step does not apply: the store lacks its method, or rejects its arguments."""


class BudgetSpent(Exception):
    """The property's budget is spent, so no more examples are needed."""


class ServerDown(Exception):
    """The store could not reach its server, which says nothing about the contract."""


class CannotOpen(Exception):
    """The factory cannot make an empty store, so there is nothing to judge."""


#: The checker's own ways to end an example.
EXAMPLE_ENDINGS = (Violation, CannotCheck, StepSkipped, BudgetSpent, ServerDown)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that names the closest choice, or all of them if none is close."""
    choices = list(choices)
    close = get_close_matches(word, choices, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(choices)}."
