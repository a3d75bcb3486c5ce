"""The base of every kata's state machine: a store, beside a model that says what to expect."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, cast, get_args, get_origin

from hypothesis import reject
from hypothesis.stateful import RuleBasedStateMachine

from memory_properties._errors import Dropped, Raised, Violation
from memory_properties._handle import Handle, Proxy
from memory_properties._law import REOPENING
from memory_properties._show import show, show_mismatch
from memory_properties._stand_ins import PLAIN, StandIns
from memory_properties._trial import Trial
from memory_properties._values import same

S = TypeVar("S")
M = TypeVar("M", bound="Machine[Any]")
P = ParamSpec("P")


class Machine(RuleBasedStateMachine, Generic[S]):
    """Each step makes a call, updates the model, and compares the answer with the model's.

    Hypothesis picks the steps at random in `behaves_like_the_model`. A named law calls the same
    steps in an order that makes one point.
    """

    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self.trial = trial
        self.options = trial.options
        self.checks, self.trusts, self.log = trial.checks, trial.trusts, trial.log
        self.stand_ins = StandIns(_pools(trial))
        #: Where to open the store, if not in a new directory.
        self.directory: Path | None = None
        self._handle: Handle | None = None
        self._example: AbstractContextManager[Trial] | None = None

    def open(self) -> None:
        """Open the store. Override this if its constructor takes more than a directory."""
        self.construct()

    def agree(self) -> None:
        """Read everything and compare it with the model. Every example ends with this."""
        raise NotImplementedError

    def construct(self, *args: object) -> None:
        self._handle = self.trial.open(*args, directory=self.directory)

    @property
    def handle(self) -> Handle:
        if self._handle is None:
            self.open()
        return cast(Handle, self._handle)

    @property
    def store(self) -> S:
        return cast(S, Proxy(self.handle))

    @property
    def can_reopen(self) -> bool:
        return self.options.durable and all(map(self.trusts, REOPENING))

    def reopen(self) -> None:
        if self.trial.suite.has_directory and self.can_reopen:
            self.handle.reopen()
            self.reopened()

    def reopened(self) -> None:
        """Override this if the model forgets something when the store is reopened."""

    def expect(self, got: object, expected: object) -> None:
        self.require(same(got, expected), lambda: show_mismatch(got, expected))

    def expect_any_order(self, got: object, expected: Collection[str]) -> None:
        in_order = sorted(got, key=str) if isinstance(got, list) else got
        self.expect(in_order, sorted(expected))

    def require(self, holds: bool, problem: Callable[[], str]) -> None:
        self.trial.judged = True
        if not holds:
            raise Violation(problem())

    def expect_refusal(self, call: Callable[[], object]) -> None:
        self.expect_error(call, ValueError, or_rejects=True)

    def expect_error(
        self, call: Callable[[], object], *kinds: type[BaseException], or_rejects: bool = False
    ) -> None:
        wanted = " or ".join(kind.__name__ for kind in kinds)
        self.trial.judged = True
        try:
            with self.expecting_errors():
                result = call()
        except Raised as raised:
            rejected = or_rejects and self.trial.handles[-1].rejects(raised.error)
            if not (rejected or isinstance(raised.error, kinds)):
                raise Violation(f"expected {wanted}, but got\n{raised.problem}") from None
            self.log(f"# raised {type(raised.error).__name__}, as it should")
        else:
            outcome = "no error" if result is None else show(result)
            raise Violation(f"expected {wanted}    got {outcome}")

    @contextmanager
    def expecting_errors(self) -> Iterator[None]:
        """In this block every error arrives as `Raised`, even one that `rejects` lists."""
        self.trial.expects_error = True
        try:
            yield
        finally:
            self.trial.expects_error = False

    def finish(self) -> None:
        if self._handle is not None and self._handle.instance is not None:
            with suppress(Dropped):
                self.agree()

    @classmethod
    def within(cls, example: AbstractContextManager[Trial]) -> Self:
        """A machine for Hypothesis to run. Its `teardown` is the end of the `with` block."""
        machine = cls(example.__enter__())
        machine._example = example
        return machine

    def teardown(self) -> None:
        assert self._example is not None
        error = self.trial.error_in_flight()  # Hypothesis calls this from a `finally`.
        if error is None:
            try:
                self.finish()
            except BaseException as late:
                error = late
        if error is None:
            self._example.__exit__(None, None, None)
        elif self._example.__exit__(type(error), error, error.__traceback__):
            reject()  # The error was none of this property's business.
        else:
            raise error


def step(method: Callable[Concatenate[M, P], None]) -> Callable[Concatenate[M, P], None]:
    """Mark one call on the store, with its effect on the model.

    The step is left out if the store lacks the method or rejects the arguments, so it has to call
    the store before it changes the model. Parameters annotated `Id`, `Text`, `Value` or `State`
    follow the options `ids` and `values`.
    """
    parameters = signature(method)
    swapped = {
        name: get_args(hint)
        for name, hint in method.__annotations__.items()
        if getattr(hint, "__metadata__", ()) in (("ids",), ("keys",), ("values",))
    }

    @wraps(method)
    def run(machine: M, /, *args: Any, **kwargs: Any) -> None:
        if machine.stand_ins.pools:
            bound = parameters.bind(machine, *args, **kwargs)
            bound.apply_defaults()
            for name, (base, kind) in swapped.items():
                as_dict = get_origin(base) is dict
                original = bound.arguments[name]
                bound.arguments[name] = machine.stand_ins.swap(kind, original, name, as_dict)
            args, kwargs = bound.args[1:], bound.kwargs
        with suppress(Dropped):
            method(machine, *args, **kwargs)

    return run


def _pools(trial: Trial) -> dict[str, list[Any]]:
    """The team's own ids and values. Failing those, plain ones where awkward ones are a gap."""
    return dict.fromkeys(trial.tally.plain, PLAIN) | trial.run.pools
