"""Running one script in one example: filling its parameters, and judging how it ends."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from inspect import signature, unwrap
from traceback import walk_tb
from typing import Any

from hypothesis.errors import HypothesisException

from memory_properties._base.errors import EXAMPLE_ENDINGS, StepSkipped, UsageError, Violation
from memory_properties._base.frames import describe_error
from memory_properties._base.ownership import is_ours, is_users, module_of
from memory_properties._base.values import copied
from memory_properties._engine.asserts import claims
from memory_properties._engine.law import Script
from memory_properties._engine.machine import Machine
from memory_properties._engine.plain_store import PlainCalls


def supplied_parameters(script: Script, machine: type[Machine[Any]]) -> list[str]:
    """The fixtures that `script` asks for. If its first parameter is none, that is the machine."""
    return (
        script.parameters[:1] if takes_the_machine(script, machine) else _fixtures(script, machine)
    )


def takes_the_machine(script: Script, machine: type[Machine[Any]]) -> bool:
    return not {*script.parameters[:1]} & {*_fixtures(script, machine)}


def _fixtures(script: Script, machine: type[Machine[Any]]) -> list[str]:
    return [name for name in script.parameters if name in ("store", "new_store", *machine.fixtures)]


def run_script(script: Script, machine: Machine[Any], arguments: Mapping[str, Any]) -> None:
    if takes_the_machine(script, type(machine)):
        script.function(machine, **arguments)
        machine.finish()
        return
    if machine.stand_ins.pools:
        bound = signature(script.function).bind_partial(**arguments)
        bound.apply_defaults()
        stand_ins = machine.stand_ins.for_parameters(script.function, bound.arguments, "law")
        if machine.stand_ins.confused_two:
            raise StepSkipped
        arguments = {**arguments, **stand_ins}
    if machine.example.law.is_lesson:  # Its constants must be out of a wrong store's reach.
        arguments = copied(dict(arguments))
    calls = PlainCalls(machine)
    with _own_errors_as_failures(script), calls.judged():
        fixtures = {name: calls.fixture(name, machine) for name in _fixtures(script, type(machine))}
        machine.example.copying_arguments = False
        returned: object = script.function(**fixtures, **arguments)  # type: ignore[func-returns-value]
    if returned is not None:
        raise UsageError(f"{script.function.__name__} returned a value. State a claim with assert.")
    claims.held(True)  # Getting to its end is a claim too: that no call raised.


@contextmanager
def _own_errors_as_failures(script: Script) -> Iterator[None]:
    """An answer of the wrong shape makes a law raise before it gets to its `assert`."""
    try:
        yield
    except (*EXAMPLE_ENDINGS, HypothesisException, UsageError, NameError, ImportError):
        raise
    except BaseException as error:
        if type(error).__name__ == "Failed":  # From `pytest.raises` or `pytest.fail`.
            raise Violation(describe_error(error)) from None
        frames = [frame for frame, _ in walk_tb(error.__traceback__)]
        blamed = [module_of(it) for it in frames if is_users(it) or is_ours(module_of(it))][-1]
        if isinstance(error, Exception) and blamed == unwrap(script.function).__module__:
            raise Violation(describe_error(error)) from None
        raise


@contextmanager
def other_asserts_as_failures() -> Iterator[None]:
    """For an `assert` that was not rewritten, in a helper from another file for instance."""
    try:
        yield
    except AssertionError as error:
        *_, (innermost, _) = walk_tb(error.__traceback__)
        if isinstance(error, Violation) or is_ours(module_of(innermost)):
            raise
        raise Violation(describe_error(error)) from None
