"""One example: its stores, its transcript, and the guard around the solution's code."""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self

from memory_properties._base.calls import Call
from memory_properties._base.errors import (
    Escaped,
    Hung,
    ServerDown,
    StoreRaised,
    UsageError,
    Violation,
    did_you_mean,
)
from memory_properties._base.frames import describe_error
from memory_properties._engine.asserts import claims
from memory_properties._engine.context import Context
from memory_properties._engine.law import AGREED_ERRORS, STAYS_INSIDE, Law
from memory_properties._engine.rejections import is_lost_connection
from memory_properties._engine.scribe import Scribe
from memory_properties._engine.subject import Interface, Loaded
from memory_properties._engine.watchdog import OutOfTime
from memory_properties._isolation.guard import WritePolicy
from memory_properties._isolation.sandbox import remove
from memory_properties._isolation.tempdir import stores_tempdir
from memory_properties._isolation.threads import as_stores_work, following_threads

_current: ContextVar["Example"] = ContextVar("example")


@dataclass
class LawProgress:
    """The law that is being judged, and what its examples add up to."""

    law: Law
    #: The names of all the laws of its suite.
    suite_laws: Collection[str]
    #: Those that are known to be broken. This one leaves out their checks, and what needs them.
    switched_off: frozenset[str] = frozenset()
    #: The kinds of input that are kept plain, since awkward ones are known to fail.
    plain: frozenset[str] = frozenset()
    #: The methods to do without, as if the store lacked them.
    avoided: frozenset[str] = frozenset()
    examples: int = 0
    crash_states: int | None = None
    #: The work done on crashes, in states, and whether the pinned scripts are over.
    crash_effort: int = 0
    generating: bool = False
    notes: list[str] = field(default_factory=list)
    escape: Escaped | None = None
    #: The methods for want of which a step was left out, each with a sentence that says so.
    missing: dict[str, str] = field(default_factory=dict)
    #: The laws that its steps have counted on.
    relied_on: set[str] = field(default_factory=set)
    counterexample: Violation | None = None
    failed_at_once: bool = False
    #: For what its examples need not do twice.
    memo: dict[str, Any] = field(default_factory=dict)


class OpenedStore(Protocol):
    instance: Any

    def finish(self) -> None: ...


class Example:
    """A `with` block that closes the stores and clears the sandbox, however the example ends."""

    def __init__(self, context: Context, interface: Interface, progress: LawProgress) -> None:
        self.context, self.interface, self.progress = context, interface, progress
        self.law, self.options, self.sandbox = progress.law, context.options, context.sandbox
        self.transcript: list[Call | str] = []
        self.stores: list[OpenedStore] = []
        #: Remarks that are logged only if another call follows.
        self.pending: list[str] = []
        #: What the last call returned.
        self.last_answer: object = None
        #: Whether a reopened store comes from the same run of the source.
        self.one_load = False
        #: Whether a store is given copies, which keeps the model's own values out of its reach.
        self.copying_arguments = True
        #: Whether arguments and results are changed after each call, to expose sharing.
        self.mutating_arguments = False
        #: Whether the caller judges a store's errors itself, even those that `rejects` lists.
        self.expects_error = False
        #: Hears each line of the transcript. A crash recording puts them on its timeline.
        self.on_log: Callable[[Call | str], None] | None = None
        #: Run once the example's stores are finished, so that it cannot disturb them.
        self.afterwards: Callable[[], None] | None = None
        self.scribe = Scribe(interface.protocol) if context.as_code else None
        self._claims_before = claims.count
        self._callers_error = sys.exception()  # The check may be called in an `except` block.
        self._loaded: Loaded | None = None
        self._directories: list[Path] = []
        self._loading_policy = self.policy_for(None)
        self._undo = ExitStack()
        self._logging = True

    def __enter__(self) -> Self:
        self.context.listener.example_started()
        self._undo.callback(_current.reset, _current.set(self))
        self._undo.enter_context(following_threads())
        self._undo.enter_context(stores_tempdir(str(self.sandbox.tmp)))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if error is None:
                self._finish()
        except Violation as late:
            error = late
            raise
        finally:
            calls = [entry for entry in self.transcript if isinstance(entry, Call)]
            if isinstance(error, Violation):
                error.calls, error.earlier_calls = calls, tuple(self.context.earlier_calls)
                error.transcript = error.transcript or self.lines()
                if self.scribe and error.allowed:
                    error.transcript = [*error.transcript, self.scribe.claim(error)]
                error.output = self.context.listener.output()
            self.context.earlier_calls += calls
            with self._undo:
                self._clean_up()

    @property
    def made_a_claim(self) -> bool:
        return claims.count > self._claims_before

    def error_in_flight(self) -> BaseException | None:
        """The error that is ending this example, if one is."""
        return None if sys.exception() is self._callers_error else sys.exception()

    def is_checking(self, law: str) -> bool:
        """Whether to make a check that belongs to `law`: in that law, and in the state machine."""
        return self.can_rely_on(law) and (self.law.name == law or self.law.is_machine)

    def can_rely_on(self, law: str) -> bool:
        """False if `law` is a known gap, or if its own property reports it as broken."""
        require_law(law, self.progress.suite_laws)
        self.progress.relied_on.add(law)
        return law not in self.progress.switched_off

    @property
    def takes_any_error(self) -> bool:
        """Whether it makes no difference to this law which errors the store chooses."""
        return AGREED_ERRORS in self.progress.switched_off

    def tolerates(self, raised: StoreRaised, wanted: str = "") -> bool:
        """Whether to pass over an error that the contract does not name. It is kept as advice."""
        if not (self.takes_any_error and raised.is_rejection):
            return False
        known = self.context.unagreed_error
        is_shorter = known is None or len(self.transcript) < len(known.transcript or ())
        if self._logging and is_shorter:
            problem = f"expected {wanted}, but got\n{raised.problem}" if wanted else raised.problem
            self.context.unagreed_error = kept = StoreRaised(raised.error, problem)
            kept.transcript = self.lines()
        return True

    def new_directory(self) -> Path:
        """An empty directory, removed when the example ends."""
        self._directories.append(self.sandbox.new_directory())
        return self._directories[-1]

    def load(self, *, anew: bool = False) -> Loaded:
        if anew or self._loaded is None:
            self._loaded = self.run_guarded(self.context.subject.load, self._loading_policy)
        return self._loaded

    def policy_for(self, directory: Path | None) -> WritePolicy:
        own = [*self.sandbox.scratch, *map(Path, self.options.writes_to)]
        own = own if directory is None else [directory, *own]
        return WritePolicy(own, str(self.sandbox.root), neighbours=self._directories)

    def run_guarded(self, function: Callable[[], Any], policy: WritePolicy) -> Any:
        """Run the solution's code, and turn whatever goes wrong in it into a `Violation`."""
        self.context.listener.call_started(self.options.time_limit)
        failure: Exception | None = None
        try:
            with policy:
                result = as_stores_work(function)
        except BaseException as error:
            if _stops_the_check(error):
                raise
            if _quits_the_debugger(error):  # As an `Exception`, it would be shrunk and reported.
                raise KeyboardInterrupt("Quitting debugger") from None
            failure = self._failure(error, policy)
        self.context.listener.call_ended()
        if policy.refused or policy.strays:
            attempt = _attempt_to_escape(policy)
            failure = Escaped(self._plainly(attempt, policy)) if attempt else failure
        if failure is None:
            return result
        try:
            raise failure
        finally:
            del failure  # It refers to this frame, and the cycle would keep the store alive.

    def lines(self) -> list[str]:
        return [str(entry) for entry in self.transcript]

    def rewind(self, to: Collection[Call | str] = ()) -> None:
        """Put the transcript back, for calls that are made a second time."""
        self.transcript[:] = to
        self.scribe = self.scribe and Scribe(self.interface.protocol)
        self.context.listener.example_started()

    def log(self, line: Call | str) -> None:
        if self._logging:
            for each in (*self.pending, line):
                self.transcript.append(each)
                self.context.listener.logged(each)
                if self.on_log:
                    self.on_log(each)
            self.pending.clear()

    @contextmanager
    def unlogged(self) -> Iterator[None]:
        was_logging, self._logging = self._logging, False
        try:
            yield
        finally:
            self._logging = was_logging

    @contextmanager
    def expecting_errors(self) -> Iterator[None]:
        """In this block every error arrives as `StoreRaised`, even one that `rejects` lists."""
        did_expect, self.expects_error = self.expects_error, True
        try:
            yield
        finally:
            self.expects_error = did_expect

    def _failure(self, error: BaseException, policy: WritePolicy) -> Exception:
        if is_lost_connection(error, self._callers_error, remote=self.options.remote):
            return ServerDown(describe_error(error))
        if isinstance(error, OutOfTime):
            where = describe_error(error).splitlines()[:-1]
            problem = "\n".join([*where, f"{error} (the option time_limit)"])
            return ServerDown(problem) if self.options.remote else Hung(problem)
        failure = StoreRaised(error, self._plainly(describe_error(error), policy))
        error.__traceback__ = None  # Its frames would keep the store's files open.
        return failure

    def _plainly(self, text: str, policy: WritePolicy) -> str:
        """The real paths are long, and different in every run."""

        def name(found: re.Match[str]) -> str:
            return "directory" if found[0] + os.sep in policy.own else "another_directory"

        return self.sandbox.directory_pattern.sub(name, text)

    def _finish(self) -> None:
        for store in self.stores:
            store.finish()
        looks = STAYS_INSIDE in self.progress.suite_laws and self.is_checking(STAYS_INSIDE)
        if looks and (litter := self.sandbox.litter()):
            raise Escaped(f"left {str(litter[0])!r} behind, outside its directory")
        if self.afterwards:
            self.afterwards()

    def _clean_up(self) -> None:
        with self.unlogged():
            for store in self.stores:
                with suppress(Violation, ServerDown):
                    store.finish()
        for path in [*self._directories, *self.sandbox.litter()]:
            remove(path)


def current_example() -> Example:
    try:
        return _current.get()
    except LookupError:
        raise UsageError("This can be used only in a law, while a check is running it.") from None


def require_law(name: str, laws: Collection[str]) -> None:
    """A check behind a misspelt name would never run, and so pass every store."""
    if name not in laws:
        raise UsageError(f"There is no property {name!r} in this suite. {did_you_mean(name, laws)}")


def _stops_the_check(error: BaseException) -> bool:
    """Ctrl-C, or pytest's or Hypothesis's way to end a test. Any other error is the store's."""
    homes = (kind.__module__ for kind in type(error).__mro__)
    is_a_runners = any(home.startswith(("_pytest.", "hypothesis.")) for home in homes)
    return isinstance(error, KeyboardInterrupt) or (
        is_a_runners and not isinstance(error, Exception)
    )


def _quits_the_debugger(error: BaseException) -> bool:
    kind = type(error)
    return (kind.__module__, kind.__name__) in {("bdb", "BdbQuit"), ("_pytest.outcomes", "Exit")}


def _attempt_to_escape(policy: WritePolicy) -> str:
    """What the last call was refused, or else what it left lying outside its directory."""
    left = {path: it for path, it in policy.strays.copy().items() if os.path.lexists(path)}
    attempts = [*policy.refused, *left.values()]
    policy.refused.clear()
    policy.strays.clear()
    for path in left:
        remove(Path(path))
    return f"{attempts[0]}\nwhich is outside its directory" if attempts else ""
