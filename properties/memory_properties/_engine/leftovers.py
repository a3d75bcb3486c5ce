"""Answers that hold what another store was given, perhaps in an earlier example."""

from collections.abc import Iterator
from dataclasses import replace

from memory_properties._base.calls import Call
from memory_properties._base.errors import Violation
from memory_properties._engine.subject import Interface

MOST_SHOWN = 4
EARLIER = "# an earlier example, with a store of its own, has left this behind"


def writes_to_other_stores(violation: Violation, interface: Interface) -> list[Call]:
    """The latest calls that gave another store a text which this one answered, but never got."""
    store = violation.calls[-1].store if violation.calls else None
    own = [call.args for call in violation.calls if call.store == store]
    others = [*violation.earlier_calls, *(call for call in violation.calls if call.store != store)]
    strange = {*_texts(violation.got)} - {*_texts([violation.allowed, own])}
    found: list[Call] = []
    for call in reversed(others):
        if not strange or len(found) == MOST_SHOWN or (found and call.entry):
            break  # The calls of one store are enough to explain it.
        given = _texts(call.args) if interface.is_a_write(call.method) and not call.entry else ()
        if any(_is_made_of(it, text) for text in given for it in strange):
            found.insert(0, call)
    return found


def tell_of_leftovers(violation: Violation, interface: Interface) -> None:
    """Start the transcript with the calls of earlier examples, without which it makes no sense."""
    writes = writes_to_other_stores(violation, interface)
    earlier = [it for it in writes if not any(it is call for call in violation.calls)]
    if earlier and EARLIER not in (lines := violation.transcript or []):
        calls = [str(replace(it, store="earlier")) for it in (violation.calls[0], *earlier)]
        violation.transcript = [EARLIER, *calls, "# this example starts here", *lines]


def _is_made_of(answer: str, text: str) -> bool:
    return answer == text or answer.endswith(f" {text}")  # A store may put a label in front.


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([*value.items()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
