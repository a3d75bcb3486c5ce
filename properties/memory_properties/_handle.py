"""The suite's grip on one store. Every call into a solution goes through here."""

import gc
import sys
import weakref
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from memory_properties._async import settled
from memory_properties._errors import CannotCheck, Dropped, Raised, Violation
from memory_properties._rejections import are_plain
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
        self._loaded: Loaded
        self._exit: Callable[..., object] | None = None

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
        # A stand-in for a server may well live in the solution's globals.
        self.open(new_process=not (self.trial.one_load or self.trial.options.remote))

    def finish(self) -> None:
        """End the example for this store."""
        if self.instance is None:
            return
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
            raise Dropped
        self.trial.run.rejections.calls += 1
        try:
            return self._call(f"{self.name}.{method}", getattr(self.instance, method), args, kwargs)
        except Raised as raised:
            if self.trial.expects_error or not self.rejects(raised.error):
                raise
            self.judge_rejection(method, args, kwargs, raised)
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
                self.trial.log("# the caller now changes what it passed in")
        answer = copied(result)
        if scribble(result):
            self.trial.log_later("# the caller now changes what it got back")
        return answer

    def _run(self, function: Callable[[], object]) -> Any:
        self._loaded.activate()
        return self.trial.run_guarded(lambda: settled(function()), self.zone)

    def _construct(self, *args: object) -> None:
        made = settled(self._loaded.factory(*args))
        for enter, leave in (("__aenter__", "__aexit__"), ("__enter__", "__exit__")):
            if hasattr(type(made), enter):
                manager, made = made, settled(getattr(made, enter)())
                self._exit = getattr(manager, leave)
                made = manager if made is None else made
                break
        if made is None:
            raise TypeError("the factory returned None, not a store")
        self.instance = made

    def _forget_instance(self) -> None:
        try:
            alive = weakref.ref(self.instance)
        except TypeError:  # None, or a class with __slots__.
            alive = None
        self.instance = self._exit = None
        # An instance in a reference cycle would otherwise keep its files open and locked.
        if alive and alive() is not None and self.directory and sys.exception() is None:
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
            empty = self.trial.open(*self.args[bool(self.directory) :])
            try:
                empty._call(method, getattr(empty.instance, method), args, kwargs)
            except Raised as raised:
                return empty.rejects(raised.error)
            finally:
                empty.finish()
        return False


class Proxy:
    """Stands in for the store in a law, so that a law reads like ordinary use of it."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._handle.call, method)
