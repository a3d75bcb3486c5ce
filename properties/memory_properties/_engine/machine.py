"""The base of every state machine: a store, beside a model that says what to expect."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from copy import deepcopy
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from hypothesis import reject
from hypothesis.stateful import RuleBasedStateMachine

from memory_properties._base.errors import StepSkipped, UsageError
from memory_properties._engine.example import Example
from memory_properties._engine.guarded_store import GuardedStore
from memory_properties._engine.hypothesis_internals import invariants
from memory_properties._engine.law import REOPENING
from memory_properties._engine.released_names import ReleasedNames
from memory_properties._engine.stand_ins import StandIns, plain_pool

S = TypeVar("S")


class Machine(ReleasedNames, RuleBasedStateMachine, Generic[S]):
    """Each step makes a call, updates the model, and compares the answer with the model's.

    Hypothesis picks the steps at random in `behaves_like_the_model`. A law that takes the machine
    calls the same steps in an order that makes one point.
    """

    #: Attributes that a law may ask for by name, as it does for `store`.
    fixtures: ClassVar[tuple[str, ...]] = ()

    def __init__(self, example: Example) -> None:
        self.example, self.options, self.log = example, example.options, example.log
        self.is_checking, self.can_rely_on = example.is_checking, example.can_rely_on
        self.expecting_errors = example.expecting_errors
        # The team's own ids and values. Failing those, plain ones where awkward ones are a gap.
        plain = {kind: plain_pool() for kind in example.progress.plain}
        self.stand_ins = StandIns(plain | example.context.pools)
        #: Where to open the store, if not in a new directory.
        self.directory: Path | None = None
        #: Whether a step is running, or Hypothesis is, which checks the invariants itself.
        self.is_busy = False
        self._guarded: GuardedStore | None = None
        self._block: AbstractContextManager[Example] | None = None
        if isinstance(model := getattr(type(self), "model", None), list | dict | set):
            vars(self)["model"] = deepcopy(model)  # Or all the examples would share one.

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"  # Hypothesis's needs what only `within` sets up.

    def open(self) -> None:
        """Open the store. Override this if its constructor takes more than a directory."""
        self.construct()

    def assert_matches_model(self) -> None:
        """Override this to read everything and compare it with the model. It ends each example."""

    def reopened(self) -> None:
        """Override this if the model forgets something when the store is reopened."""

    def construct(self, *args: object) -> None:
        guarded = GuardedStore(self.example, args, self.directory)
        guarded.open_first()
        self._guarded = guarded

    @property
    def guarded(self) -> GuardedStore:
        if self._guarded is None:
            self.open()
        return cast(GuardedStore, self._guarded)

    @property
    def store(self) -> S:
        """Opened on first use. A call that it lacks or rejects skips the step that made it."""
        return cast(S, StepsStore(self))

    @property
    def can_reopen(self) -> bool:
        return self.options.durable and self.example.progress.switched_off.isdisjoint(REOPENING)

    def reopen(self) -> None:
        if self.example.interface.has_directory and self.can_reopen:
            self.guarded.reopen()
            self.reopened()

    def note(self, text: str) -> None:
        """Tell the reader of the report what limits this law's verdict."""
        self.example.progress.notes.append(text)

    def check_invariants_now(self) -> None:
        was_busy, self.is_busy = self.is_busy, True
        try:
            for invariant, preconditions in invariants(type(self)):
                if all(precondition(self) for precondition in preconditions):
                    with suppress(StepSkipped):
                        invariant(self)
        finally:
            self.is_busy = was_busy

    def finish(self) -> None:
        if self._guarded is not None and self._guarded.instance is not None:
            self.check_invariants_now()
            with suppress(StepSkipped):
                self.assert_matches_model()

    @classmethod
    def within(cls, block: AbstractContextManager[Example]) -> Self:
        """A machine for Hypothesis to run. Its `teardown` is the end of the `with` block."""
        machine = cls(block.__enter__())
        machine._block, machine.is_busy = block, True
        RuleBasedStateMachine.__init__(machine)  # It is slow, and a script has no use for it.
        return machine

    def teardown(self) -> None:
        assert self._block is not None
        error = self.example.error_in_flight()  # Hypothesis calls this from a `finally`.
        if error is None:
            try:
                self.finish()
            except BaseException as late:
                error = late
        if error is None:
            self._block.__exit__(None, None, None)
        elif self._block.__exit__(type(error), error, error.__traceback__):
            reject()  # A skipped step, or an escape that another property reports: try another.
        else:
            raise error


class StepsStore:
    """Stands in for the store in a step, so that the step reads like ordinary use of it."""

    def __init__(self, machine: Machine[Any]) -> None:
        self._machine, self._guarded = machine, machine.guarded

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._guarded.call, method)


def require_known_hooks(machine: type[Machine[Any]]) -> None:
    """A comparison under a misspelt name would never run, and so pass every store."""
    if machine.assert_matches_model is Machine.assert_matches_model:
        hook = Machine.assert_matches_model.__name__
        for close in get_close_matches(hook, {*dir(machine)} - {hook}, n=1, cutoff=0.9):
            raise UsageError(f"{machine.__name__}.{close} would never run. Name it {hook}.")
