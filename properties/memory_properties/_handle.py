"""The suite's grip on one store. Every call into a solution goes through here."""

import gc
import weakref
from collections.abc import Callable
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from functools import partial
from inspect import isasyncgen, isgenerator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memory_properties._async import Lane
from memory_properties._errors import CannotCheck, Dropped, Raised, Violation
from memory_properties._places import Leftovers
from memory_properties._rejections import are_ordinary_ids, are_plain
from memory_properties._show import show, show_call
from memory_properties._subject import Loaded, describe_missing
from memory_properties._values import copied, same, scribble

if TYPE_CHECKING:
    from memory_properties._trial import Trial


class Handle:
    """Opens, calls and closes the instances that use one directory, one after another."""

    def __init__(
        self, trial: "Trial", name: str, directory: Path | None, args: tuple[object, ...]
    ) -> None:
        self.trial = trial
        self.name = name
        self.directory = directory
        self.args = args if directory is None else (directory, *args)
        self.zone = trial.zone_for(directory)
        self.instance: Any = None
        self.leftovers = Leftovers(self)
        self._lane = Lane(trial.run.loop)
        self._loaded: Loaded
        self._exit: Callable[..., object] | None = None
        self._empty: Handle | None = None
        self._undestroyed = False

    def open(self, *, new_process: bool = False) -> None:
        """Make an instance. With `new_process`, no global of the last one survives."""
        self._loaded = self.trial.load(anew=new_process)
        self._call(f"{self.name} = {self.trial.suite.entry}", self._construct, self.args, {})
        if missing := [name for name in self.trial.needs if not self.has(name)]:
            raise CannotCheck(describe_missing(self.instance, missing), "method")

    def close(self) -> None:
        """A clean shutdown: `close()` if there is one, then the end of the factory's `with`."""
        closed_itself = self.has("close") and getattr(self._exit, "__self__", 0) is self.instance
        try:
            if self.has("close"):
                self._call(f"{self.name}.close", self.instance.close, (), {})
        finally:
            if self._exit is not None:
                # A store that is its own context manager need not survive being closed twice.
                with suppress(Raised) if closed_itself else nullcontext():
                    self._run(partial(self._exit, None, None, None))
            self.abandon()

    def abandon(self) -> None:
        """Let go of the instance without closing it. Its finalizers run now, under the guard."""
        self._run(self._forget_instance)

    def reopen(self) -> None:
        self.close()
        self.trial.log("# reopening")
        # A stand-in for a server may well live in the solution's globals.
        self.open(new_process=not (self.trial.one_load or self.trial.options.remote))

    def finish(self) -> None:
        """End the example for this store."""
        if self.instance is None and self._undestroyed:
            with self.trial.unlogged(), suppress(Raised):  # The script left it closed.
                self.open()
        self._undestroyed = False
        if self.instance is None:
            return self._lane.close()
        if not self.has("destroy"):
            return self.close()
        try:
            self._call(f"{self.name}.destroy", self.instance.destroy, (), {})
        finally:
            with suppress(Raised):  # destroy() may have closed it already.
                self.close()

    def has(self, method: str) -> bool:
        return callable(getattr(self.instance, method, None))

    def call(self, method: str, *args: object, **kwargs: object) -> Any:
        """Call a method. Raises `Dropped` if it is missing, or if the store rejects the call."""
        if not self.has(method):
            if self.instance is not None and not self.trial.tally.missing:
                self.trial.tally.missing = describe_missing(self.instance, [method])
            raise Dropped
        self.trial.run.rejections.calls += 1
        self.leftovers.note_before(args)
        try:
            return self._call(f"{self.name}.{method}", getattr(self.instance, method), args, kwargs)
        except Raised as raised:
            if self.trial.expects_error:
                raise
            if self.rejects(raised.error):
                self.judge_rejection(method, args, kwargs, raised)
            elif self.trial.may_raise_on_odd_ids and not are_ordinary_ids(args):
                self.trial.log(f"# raised {type(raised.error).__name__}, which is a known gap")
            else:
                raise
        raise Dropped

    def rejects(self, error: BaseException) -> bool:
        return isinstance(error, self._loaded.rejects)

    def _call(
        self,
        name: str,
        function: Callable[..., object],
        args: tuple[object, ...],
        kwargs: dict[str, object],
    ) -> Any:
        self.trial.log(show_call(name, args, kwargs))
        given, named = [copied(arg) for arg in args], copied(kwargs)
        result = self._run(partial(function, *given, **named))
        if not self.trial.scribbling:
            return result
        for before, after in zip([*args, *kwargs.values()], [*given, *named.values()], strict=True):
            if not same(after, before):
                raise Violation(f"changed its argument to {show(after)}")
            if scribble(after):
                self.trial.log(f"# the caller changes its argument to {show(after)}")
        answer = copied(result)
        if scribble(result):
            self.trial.log_later(f"# the caller changes that result to {show(result)}")
        return answer

    def _run(self, function: Callable[[], object]) -> Any:
        self._loaded.activate()
        return self.trial.run_guarded(lambda: self._lane.settled(function()), self.zone)

    def _construct(self, *args: object) -> None:
        made = self._lane.settled(self._call_factory(*args))
        for enter, leave in (("__aenter__", "__aexit__"), ("__enter__", "__exit__")):
            if hasattr(type(made), enter):
                manager, made = made, self._lane.settled(getattr(made, enter)())
                self._exit = getattr(manager, leave)
                made = manager if made is None else made
                break
        if made is None:
            raise TypeError("the factory returned None, not a store")
        self.instance = made
        self._undestroyed = self.has("destroy")

    def _call_factory(self, *args: object) -> Any:
        make = partial(self._loaded.factory, *args)
        try:
            made = make()
        except RuntimeError as error:
            if "no running event loop" not in str(error):
                raise
            made = self._lane.inside_the_loop(make)  # Some async clients can only be made there.
        # A factory that yields its store, as a pytest fixture does, is a context manager too.
        if isasyncgen(made):
            return asynccontextmanager(lambda: made)()
        return contextmanager(lambda: made)() if isgenerator(made) else made

    def _forget_instance(self) -> None:
        self._lane.close()
        try:
            alive = weakref.ref(self.instance)
        except TypeError:  # None, or a class with __slots__.
            alive = None
        self.instance = self._exit = None
        # An instance in a reference cycle would otherwise keep its files open and locked.
        if alive and alive() is not None and self.directory and not self.trial.error_in_flight():
            gc.collect(1)

    def judge_rejection(
        self, method: str, args: tuple[object, ...], kwargs: dict[str, object], raised: Raised
    ) -> None:
        """`rejects` excuses a rule about the input, never a failure that depends on the state."""
        call = show_call(method, args, kwargs)
        if are_plain(args, self.trial.suite.annotations(method)):
            raise Violation(f"{raised.problem}\n`rejects` does not excuse refusing plain input")
        rejections = self.trial.run.rejections
        exactly = repr((self.args[bool(self.directory) :], method, args, kwargs))
        if exactly not in rejections.confirmed:
            if not self._empty_store_rejects(method, args, kwargs):
                excuse = "`rejects` does not excuse this: an empty store accepts the same call"
                raise Violation(f"{raised.problem}\n{excuse}")
            rejections.confirmed.add(exactly)
        rejections.add(call)
        self.trial.log(f"# refused with {type(raised.error).__name__}")

    def _empty_store_rejects(
        self, method: str, args: tuple[object, ...], kwargs: dict[str, object]
    ) -> bool:
        with self.trial.unlogged():
            # It stays empty by refusing, and is destroyed only once the example is over.
            empty = self._empty = self._empty or self.trial.open(*self.args[bool(self.directory) :])
            try:
                empty._call(method, getattr(empty.instance, method), args, kwargs)
            except Raised as raised:
                return empty.rejects(raised.error)
        return False


class Proxy:
    """Stands in for the store in a law, so that a law reads like ordinary use of it."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._handle.call, method)
