"""The steps of a machine, and the laws that each belongs to or depends on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

from memory_properties._base.errors import StepSkipped
from memory_properties._engine.hypothesis_internals import invariants
from memory_properties._engine.machine import Machine
from memory_properties._engine.options import as_tuple

M = TypeVar("M", bound=Machine[Any])
P = ParamSpec("P")
Step = Callable[Concatenate[M, P], None]
Names = str | Sequence[str]


class _Decorator(Protocol):
    def __call__(self, method: Step[M, P], /) -> Step[M, P]: ...


@overload
def step(method: Step[M, P], /) -> Step[M, P]: ...
@overload
def step(*, only_in: Names = (), relies_on: Names = ()) -> _Decorator: ...
def step(method: Any = None, /, *, only_in: Names = (), relies_on: Names = ()) -> Any:
    """Mark one call on the store, with its effect on the model.

    The step is left out if the store lacks the method or rejects the arguments, so it has to call
    the store before it changes the model. Parameters annotated `Id`, `Key`, `Text`, `Value` or
    `State` follow the options `ids` and `values`.

    A step that is `only_in` a law runs in that law and in the state machine, so that one mistake
    fails one property. A step that `relies_on` a law is left out once that law is known to fail.
    """
    if method is None:
        return partial(step, only_in=only_in, relies_on=relies_on)
    checked, needed = as_tuple(only_in), as_tuple(relies_on)
    _, *parameters = signature(method).parameters.values()
    defaults = {it.name: it.default for it in parameters if it.default is not it.empty}
    # `Signature.bind` would do, but it takes longer than many a call to a store.
    names = [it.name for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD]

    @wraps(method)
    def run(machine: Machine[Any], /, *args: Any, **kwargs: Any) -> None:
        if not (all(map(machine.is_checking, checked)) and all(map(machine.can_rely_on, needed))):
            return
        if machine.stand_ins.pools:
            kwargs = defaults | dict(zip(names, args, strict=False)) | kwargs
            kwargs |= machine.stand_ins.for_parameters(method, kwargs)
            args = (*map(kwargs.pop, names[: len(args)]), *args[len(names) :])
        was_busy, machine.is_busy = machine.is_busy, True
        try:
            with suppress(StepSkipped):
                method(machine, *args, **kwargs)
        finally:
            machine.is_busy = was_busy
        if not was_busy and invariants(type(machine)):
            machine.check_invariants_now()

    vars(run)["gates"] = (*checked, *needed)
    return run


def gates(machine: type[Machine[Any]]) -> Iterator[str]:
    """The name of every law that a step of the class declares."""
    for owner in machine.__mro__:
        for member in vars(owner).values():
            yield from getattr(member, "__dict__", {}).get("gates", ())
