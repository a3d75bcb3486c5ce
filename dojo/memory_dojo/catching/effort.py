"""Watching a test's calls into a solution: each has a time limit, and the test has a budget.

Effort is counted and not timed, so that a seed gives the same result on any machine.
"""

import threading
from collections import Counter
from collections.abc import Callable
from functools import wraps
from inspect import getattr_static, isfunction
from typing import Any

from hypothesis import settings

from memory_properties.runner import Listener, RunningExample

#: A random choice or a call costs 1. Starting an example or opening a store costs this.
COSTLY = 10


class BudgetSpent(BaseException):
    """Ends a test that has not failed. Hypothesis would take an `Exception` for a failure."""


def fit_to_the_budget(test_case: Any, budget: int) -> None:
    """Tell a state machine how few runs it has. Hypothesis keeps the first tenth of its runs
    trivial, and the budget might otherwise end with those."""
    if isinstance(own := getattr(test_case, "settings", None), settings):
        affordable = max(budget // (COSTLY * own.stateful_step_count), 1)
        test_case.settings = settings(own, max_examples=min(own.max_examples, affordable))


class Effort:
    """What one test has done so far."""

    def __init__(self, budget: int) -> None:
        self.examples = 0
        self.events: Counter[str] = Counter()
        self.different_calls: set[int] = set()
        #: Whether `BudgetSpent` has ended it. Hypothesis may turn that into another error.
        self.was_stopped = False
        self._left = budget
        self._failed = False
        self._example: RunningExample | None = None

    def charge(self, name: str, arguments: object) -> None:
        example = RunningExample.now()
        if example is None:
            return  # Only Hypothesis can be asked to make do with fewer examples.
        if example != self._example:
            self.end_example()
            if self._left <= 0 and not self._failed:
                self.was_stopped = True
                raise BudgetSpent
            self._example = example
        if name == "__init__":
            self._left -= COSTLY
        else:
            self._left -= 1
            if len(self.different_calls) < 100:
                self.different_calls.add(hash((name, repr(arguments))))

    def end_example(self) -> None:
        if example := self._example:
            self.examples += 1
            self.events.update(example.events)
            self._left -= COSTLY + example.choices
            self._failed |= example.failed
        self._example = None


class Meter:
    def __init__(self, listener: Listener, budget: int) -> None:
        self.effort = Effort(budget)
        self._listener = listener
        self._is_in_a_call = False

    def watch(self, subject: Any) -> Any:
        """`subject` is a function or a class."""
        if isfunction(subject):
            return self._watched(subject, skip=0)
        for name in dir(subject):
            is_public = name == "__init__" or not name.startswith("_")
            if is_public and isfunction(method := getattr_static(subject, name)):
                setattr(subject, name, self._watched(method, skip=1))
        return subject

    def _watched(self, function: Callable[..., object], skip: int) -> Callable[..., object]:
        @wraps(function)
        def call(*args: object, **kwargs: object) -> object:
            if self._is_in_a_call or threading.current_thread() is not threading.main_thread():
                return function(*args, **kwargs)
            self.effort.charge(function.__name__, (args[skip:], kwargs))
            self._is_in_a_call = True
            self._listener.call_started()
            try:
                return function(*args, **kwargs)
            finally:
                self._listener.call_ended()
                self._is_in_a_call = False

        return call
