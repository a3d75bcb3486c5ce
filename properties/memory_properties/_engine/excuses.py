"""Whether an error from a store only skips a step: as a refusal of its input, or as a known gap."""

from collections.abc import Callable
from itertools import chain, repeat
from typing import NoReturn

from memory_properties._base.calls import CONSTRUCTOR, Call
from memory_properties._base.display import show_call
from memory_properties._base.errors import StepSkipped, StoreRaised, Violation
from memory_properties._engine.example import Example
from memory_properties._engine.law import ANY_ID
from memory_properties._engine.rejections import (
    are_ordinary,
    are_ordinary_ids,
    are_plain,
    are_plain_rules,
)


class Excuses:
    """Those of one store."""

    def __init__(self, example: Example, empty_store_rejects: Callable[[Call], bool]) -> None:
        self._example, self._empty_store_rejects = example, empty_store_rejects
        #: The calls that have returned nothing, and so may have stored what they were given.
        self.accepted: list[Call] = []

    def settle(self, raised: StoreRaised, made_with: tuple[object, ...]) -> NoReturn:
        """Raise `StepSkipped`, or else the failure. `made_with` are the constructor's arguments."""
        example, call, name = self._example, raised.call, type(raised.error).__name__
        rejections = example.context.rejections
        if call is None:
            raise raised
        if call.method == CONSTRUCTOR:
            if not raised.is_rejection or are_plain_rules(made_with):
                raise raised
            rejections.calls += 1
        elif not raised.is_listed and not are_ordinary_ids(call.args) and self._odd_ids_are_a_gap():
            example.log(f"# raised {name}, which is a known gap")
            raise StepSkipped from None
        elif not raised.is_rejection or (not raised.is_listed and self._is_about_its_data(call)):
            raise raised
        elif objection := self._objection(call, made_with):
            raise Violation(f"{raised.problem}\n{objection}") if raised.is_listed else raised
        if not raised.is_listed:
            rejections.unlisted += example.tolerates(raised)
        rejections.add(show_call(call.entry or call.method, call.args, call.kwargs))
        example.log(f"# refused with {name}")
        raise StepSkipped from None

    def _odd_ids_are_a_gap(self) -> bool:
        """A store that chokes on some ids must still be checked for leaks between the others."""
        law = self._example.law
        applies = ANY_ID in self._example.progress.suite_laws and law.about != "values"
        return applies and not law.is_machine and not self._example.can_rely_on(ANY_ID)

    def _objection(self, call: Call, made_with: tuple[object, ...]) -> str | None:
        """A refusal is a rule about the input, never a failure that depends on the state."""
        is_too_plain = are_ordinary if self._example.takes_any_error else are_plain
        annotations = chain(self._example.interface.parameters(call.method).values(), repeat(None))
        if is_too_plain([*call.args, *call.kwargs.values()], annotations):
            return "`rejects` does not excuse refusing plain input"
        confirmed = self._example.context.rejections.confirmed
        exactly = repr((made_with, call.method, call.args, call.kwargs))
        if exactly not in confirmed and not self._empty_store_rejects(call):
            return "`rejects` does not excuse this: an empty store accepts the same call"
        confirmed.add(exactly)
        return None

    def _is_about_its_data(self, call: Call) -> bool:
        """To fail at `get(key)` after taking `put(key, value)` is a loss, and no refusal."""
        interface = self._example.interface

        def named(it: Call) -> dict[str, object]:
            return dict(zip(interface.parameters(it.method), it.args, strict=False))

        alike = (it for it in self.accepted if it.args[:1] == call.args[:1])
        writes = (it for it in alike if interface.is_a_write(it.method))
        return any(named(call).items() < named(write).items() for write in writes)
