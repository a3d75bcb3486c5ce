"""The checker's grip on one store. Every call into a solution goes through here."""

import gc
import weakref
from collections.abc import Callable
from contextlib import nullcontext, suppress
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from memory_properties._base.calls import CONSTRUCTOR, Call
from memory_properties._base.display import show
from memory_properties._base.errors import (
    CannotCheck,
    StepSkipped,
    StoreRaised,
    UsageError,
    Violation,
)
from memory_properties._base.values import copied, mutate, same
from memory_properties._engine.async_runner import AsyncRunner
from memory_properties._engine.bridge import Bridge
from memory_properties._engine.example import Example
from memory_properties._engine.excuses import Excuses
from memory_properties._engine.opening import Leave, open_store
from memory_properties._engine.places import Places
from memory_properties._engine.scribe import listing
from memory_properties._engine.subject import Loaded, describe_missing


class GuardedStore:
    """Opens, calls and closes the instances that use one directory, one after another."""

    def __init__(
        self, example: Example, args: tuple[object, ...], directory: Path | None = None
    ) -> None:
        """`args` are the constructor's, less the directory."""
        if directory is None and example.interface.has_directory:
            directory = example.new_directory()
        others = any(store.instance is not None for store in example.stores)
        example.stores.append(self)
        self.example, self.args, self.directory = example, args, directory
        self.name = "other" if others else "store"
        self.policy = example.policy_for(directory)
        self.instance: Any = None
        self.places = Places(self)
        self._runner = AsyncRunner(example.context.loop)
        self._loaded: Loaded
        self._exit: Leave | None = None
        self._empty: GuardedStore | None = None
        self._undestroyed = False
        self._excuses = Excuses(example, self._empty_store_rejects)

    def open_first(self) -> None:
        """Raises `StepSkipped` if the store rejects the constructor's arguments."""
        try:
            self.open()
        except StoreRaised as raised:
            if self.example.expects_error:
                raise
            self.excuse(raised)

    def open(self, *, new_process: bool = False) -> None:
        """Make an instance. With `new_process`, no global of the last one survives."""
        self._loaded = self.example.load(anew=new_process)
        args = self.args if self.directory is None else (self.directory, *self.args)
        context, protocol = self.example.context, self.example.interface.protocol
        entry = context.class_name or protocol.__name__
        call = Call(self.name, CONSTRUCTOR, args, entry=entry, in_a_new_process=new_process)
        self._make(call, self._construct)
        if not (context.class_name or context.is_a_learners):  # Only an instance can tell.
            is_bridged = isinstance(self.instance, Bridge)
            context.class_name = type(
                self.instance.backend if is_bridged else self.instance
            ).__name__
            call.text = call.text.replace(entry, context.class_name, 1)
            call.entry = context.class_name
        if missing := [name for name in self.example.law.needs if not self.has(name)]:
            why = describe_missing(self.instance, missing, protocol)
            self.example.progress.missing |= dict.fromkeys(missing, why)
            raise CannotCheck(why, "method")

    def close(self) -> None:
        """A clean shutdown: `close()` if there is one, then the end of the factory's `with`."""
        closed_itself = self.has("close") and getattr(self._exit, "__self__", 0) is self.instance
        try:
            if self.has("close"):
                self._make(Call(self.name, "close"), self.instance.close)
        finally:
            if self._exit is not None:
                # A store that is its own context manager need not survive being closed twice.
                with suppress(StoreRaised) if closed_itself else nullcontext():
                    self.run(partial(self._exit, None, None, None))
            self.run(self._forget_instance)  # Its finalizers run now, under the guard.
            if self.example.scribe and self.directory:
                self.example.scribe.left[self.name] = listing(self.directory)

    def reopen(self) -> None:
        self.close()
        self.example.log("# reopening")
        # A stand-in for a server may well live in the solution's globals.
        self.open(new_process=not (self.example.one_load or self.example.options.remote))

    def finish(self) -> None:
        """End the example for this store."""
        if self.instance is None and self._undestroyed:
            with self.example.unlogged(), suppress(StoreRaised):  # The script left it closed.
                self.open()
        self._undestroyed = False
        if self.instance is None:
            return self._runner.close()
        if not self.has("destroy"):
            return self.close()
        try:
            self._make(Call(self.name, "destroy"), self.instance.destroy)
        finally:
            with suppress(StoreRaised):  # destroy() may have closed it already.
                self.close()

    def has(self, method: str) -> bool:
        is_there = callable(getattr(self.instance, method, None))
        return is_there and method not in self.example.progress.avoided

    def call(self, method: str, /, *args: object, **kwargs: object) -> Any:
        """Raises `StepSkipped` if the method is missing, or if the store rejects the call."""
        if not self.has(method):
            if self.instance is not None:
                self.note_missing(method)
            raise StepSkipped
        self.example.context.rejections.calls += 1
        self.places.note_leftovers(args)
        call = Call(self.name, method, args, kwargs)
        if isinstance(self.instance, Bridge):
            call.text = self.name + self.instance.spell(method, args, kwargs)
        try:
            answer = self._make(call, getattr(self.instance, method))
        except StoreRaised as raised:
            if self.example.expects_error:
                raise
            self.excuse(raised)
        if answer is None:
            self._excuses.accepted.append(call)
        elif self.example.interface.gives_an_id(method) and not self.example.scribe:
            call.text += f"  # {show(answer)}"
        return answer

    def run(self, function: Callable[[], object]) -> Any:
        self._loaded.activate()
        return self.example.run_guarded(lambda: self._runner.settled(function()), self.policy)

    def excuse(self, raised: StoreRaised) -> NoReturn:
        """Skip the step if the error is a refusal, or a known gap. If not, it is a failure."""
        self._excuses.settle(raised, self.args)

    def note_missing(self, method: str) -> None:
        """A store may lack a method of the protocol. Any other name may be the law's own typo."""
        progress, protocol = self.example.progress, self.example.interface.protocol
        if method in progress.missing:
            return
        if not hasattr(protocol, method):
            for close in get_close_matches(method, dir(self.instance), n=1, cutoff=0.75):
                raise UsageError(f"{progress.law.name} calls {method!r}. Did you mean {close!r}?")
            progress.notes.append(f"Left out for want of a method: every call of {method!r}.")
        progress.missing[method] = describe_missing(self.instance, [method], protocol)

    def _make(self, call: Call, function: Callable[..., object]) -> Any:
        example, scribe = self.example, self.example.scribe
        if scribe:
            call.text = scribe.before(call)
        example.log(call)
        self.places.note_callbacks(call)
        args, kwargs = call.args, call.kwargs
        if example.copying_arguments:
            args, kwargs = tuple(map(copied, args)), copied(kwargs)

        def make(*args: object) -> object:
            return self.run(partial(function, *args, **kwargs))

        try:
            result = scribe.follow(make, args, example.log) if scribe else make(*args)
        except StoreRaised as raised:
            raised.call, raised.is_listed = call, isinstance(raised.error, self._loaded.rejects)
            is_tolerable = example.takes_any_error and isinstance(raised.error, Exception)
            raised.is_rejection = raised.is_listed or is_tolerable
            raise
        if example.mutating_arguments:
            result = self._mutate(call, [*args, *kwargs.values()], result)
        example.last_answer = result
        return result

    def _mutate(self, call: Call, given: list[object], result: object) -> object:
        """Change all that the store may share with its caller, and give a copy of the result."""
        for before, after in zip([*call.args, *call.kwargs.values()], given, strict=True):
            if not same(after, before):
                raise Violation(f"changed its argument to {show(after)}")
            if mutate(after):
                self.example.log(f"# the caller changes its argument to {show(after)}")
        answer = copied(result)
        if mutate(result):
            self.example.pending.append(f"# the caller changes that result to {show(result)}")
        return answer

    def _construct(self, *args: object) -> None:
        self.instance, self._exit = open_store(partial(self._loaded.factory, *args), self._runner)
        self._undestroyed = self.has("destroy")

    def _forget_instance(self) -> None:
        self._runner.close()
        try:
            alive = weakref.ref(self.instance)
        except TypeError:  # None, or a class with __slots__.
            alive = None
        self.instance = self._exit = self.example.last_answer = None
        # An instance in a reference cycle would otherwise keep its files open and locked.
        if alive and alive() is not None and self.directory and not self.example.error_in_flight():
            gc.collect(1)

    def _empty_store_rejects(self, call: Call) -> bool:
        with self.example.unlogged():
            if self._empty is None:  # It stays empty by refusing, so one serves the example.
                empty = GuardedStore(self.example, self.args)
                empty.open_first()
                self._empty = empty
            try:
                self._empty._make(call, getattr(self._empty.instance, call.method))
            except StoreRaised as raised:
                return raised.is_rejection
        return False
