"""The `store` that a law is given. It behaves as the real one would in an ordinary test.

The law's own objects go in, and the store's own errors come out, so aliasing shows and
`pytest.raises` works. Only an error that the law lets through is judged.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, partialmethod
from typing import Any, TypeVar

from memory_properties._base.errors import StoreRaised, UsageError
from memory_properties._engine.guarded_store import GuardedStore
from memory_properties._engine.machine import Machine, StepsStore

T = TypeVar("T")


class PlainCalls:
    """The calls of one law, on any number of stores."""

    def __init__(self, machine: Machine[Any]) -> None:
        self._example, self._machine_class = machine.example, type(machine)
        #: Each error that a store has raised, with the store.
        self._raised: list[tuple[StoreRaised, GuardedStore]] = []
        #: An error of the checker's own. It ends the example even if the law catches it.
        self._interruption: Exception | None = None

    def fixture(self, name: str, machine: Machine[Any]) -> object:
        if name != "store":
            return self.new_store if name == "new_store" else getattr(machine, name)
        self.make(lambda: machine.guarded)  # This opens it.
        return PlainStore(machine, self)

    def new_store(self, *args: object) -> "PlainStore":
        """Open a store in a new directory. `args` are the constructor's, less that directory."""
        machine = self._machine_class(self._example)
        self.make(partial(machine.construct, *args))
        return PlainStore(machine, self)

    def make(self, call: Callable[[], T], store: GuardedStore | None = None) -> T:
        if self._example.expects_error:  # In `expect_error`, which wants a `StoreRaised`.
            return call()
        try:
            with self._example.expecting_errors():
                return call()
        except StoreRaised as raised:
            newest: Any = self._example.stores[-1]
            self._raised.append((raised, store or newest))
            self._example.pending.append(f"# raised {type(raised.error).__name__}")
            error = raised.error
        except Exception as ours:
            self._interruption = ours
            raise
        raise error

    @contextmanager
    def judged(self) -> Iterator[None]:
        """Around the law: a store's error that comes out of it is excused, or is a failure."""
        try:
            yield
        except BaseException as error:
            for raised, store in self._raised:
                if raised.error is error:
                    self._example.pending.clear()
                    store.excuse(raised)
            if self._interruption is None:
                raise
        if self._interruption is not None:
            raise self._interruption


class PlainStore:
    def __init__(self, machine: Machine[Any], calls: PlainCalls) -> None:
        self._machine, self._calls = machine, calls

    def __bool__(self) -> bool:
        return True  # Or Python would ask `__len__`, which the store may lack.

    def __getattr__(self, name: str) -> Any:
        guarded = self._machine.guarded
        is_a_method = guarded.has(name) or hasattr(guarded.example.interface.protocol, name)
        if not is_a_method and hasattr(guarded.instance, name):
            return getattr(guarded.instance, name)
        return partial(self._call, name)

    def _call(self, method: str, /, *args: object, **kwargs: object) -> Any:
        guarded = self._machine.guarded
        return self._calls.make(partial(guarded.call, method, *args, **kwargs), guarded)


# Python looks these up on the class, past `__getattr__`.
for _name in ("__getitem__", "__setitem__", "__delitem__", "__contains__", "__iter__", "__len__"):
    setattr(PlainStore, _name, partialmethod(PlainStore._call, _name))


def machine_of(subject: object) -> Machine[Any]:
    """Probes take a law's store or a machine alike."""
    if isinstance(subject, PlainStore | StepsStore):
        return subject._machine
    if isinstance(subject, Machine):
        return subject
    raise UsageError(f"Pass the law's store or machine, and not {subject!r:.80}.")


def on_a_twin(subject: T, action: Callable[[T], object]) -> Machine[Any]:
    """Do `action` to a second, empty store like `subject`, and give the machine around that."""
    machine = machine_of(subject)
    twin: Any = type(machine)(machine.example)
    if isinstance(subject, PlainStore):
        with subject._calls.judged():
            twin = subject._calls.new_store(*machine.guarded.args)
            action(twin)
    else:
        action(twin.store if isinstance(subject, StepsStore) else twin)
    return machine_of(twin)


def reopen(store: object) -> None:
    """Close the store and open a new instance on the same directory, which `store` then is.

    This does nothing if the store has no directory or is not durable.
    """
    Machine.reopen(machine_of(store))
