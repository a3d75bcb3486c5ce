"""Checking that text is gone: from the store's files or server, and from the object."""

from collections.abc import Callable, Collection
from functools import partial
from typing import TypeVar

from memory_properties._base.display import show
from memory_properties._base.environment import describe_sqlite
from memory_properties._base.errors import CannotCheck, StepSkipped, UsageError, Violation
from memory_properties._engine.asserts import claims
from memory_properties._engine.options import ERASURE_LEVELS, as_tuple
from memory_properties._engine.plain_store import machine_of, on_a_twin
from memory_properties.canaries import marker, markers_in

S = TypeVar("S")
Markers = str | Collection[str]


def expect_gone(store: S, markers: Markers, stored_by: Callable[[S, str], object]) -> None:
    """Fail if any of `markers` is left in a file's name or bytes. `store` may be a machine.

    A scan that finds nothing means nothing unless it could have. So `stored_by(other, text)` puts
    a marker into a second store, where the scan has to see it.
    """
    m, wanted = machine_of(store), _only_markers(markers)
    level = m.options.erasure
    m.note(f'Erasure level "{level}": {ERASURE_LEVELS[level]}.')
    if level == "api" or not wanted:
        return
    closed = level == "closed" and not m.options.remote
    if closed and not m.can_reopen and m.example.law.is_machine:
        return  # It could not go on afterwards.
    if closed:
        m.guarded.close()
    for place, data in m.guarded.places.stored():
        if data.startswith(b"SQLite format 3"):
            m.note(f"This is SQLite {describe_sqlite()}.")
        _expect_none(wanted & markers_in(data), f"is still in {place}")
    if closed and m.can_reopen:
        m.guarded.open()
        m.reopened()
    m.example.afterwards = partial(prove_visible, store, stored_by)


def expect_not_held(store: object, markers: Markers) -> None:
    """Fail if any of `markers` can be reached through the attributes of `store`, or a machine's."""
    m, wanted = machine_of(store), _only_markers(markers)
    if m.options.erasure == "api":
        m.note(f'Erasure level "api": {ERASURE_LEVELS["api"]}.')
        return
    for attribute, data in m.guarded.places.held():
        _expect_none(wanted & markers_in(data), f"is still held in {attribute}")


def prove_visible(store: S, stored_by: Callable[[S, str], object]) -> None:
    memo = machine_of(store).example.context.memo
    if "visible" not in memo:
        try:
            memo["visible"] = _can_see_a_stored_marker(store, stored_by)
        except StepSkipped:  # The store has refused the marker.
            memo["visible"] = False
    if not memo["visible"]:
        raise CannotCheck(
            "Text could not be seen even while it was stored, so not finding it proves nothing. "
            "The scan reads plain text, UTF-16, base64, hex and common compression. For an "
            'encrypted store pass erasure="api"; for one on a server, '
            "remote=True and raw_bytes()."
        )


def _can_see_a_stored_marker(store: S, stored_by: Callable[[S, str], object]) -> bool:
    text = marker(-1)

    def seen() -> bool:
        return any(text in markers_in(data) for _, data in twin.guarded.places.stored())

    with machine_of(store).example.unlogged():
        twin = on_a_twin(store, lambda other: stored_by(other, text))
        if seen():
            return True
        if not twin.options.durable and not any(twin.guarded.places.stored()):
            return True  # It lives in memory, so there is no file in which text could hide.
        twin.guarded.reopen()  # A store may write nothing until it is closed.
        return seen()


def _only_markers(texts: Markers) -> set[str]:
    """The scan looks for nothing else, so any other text would always seem to be gone."""
    for text in as_tuple(texts):
        if not markers_in(text):
            raise UsageError(f"{show(text)} holds no marker. Make it with canaries.marker(number).")
    return markers_in(as_tuple(texts))


def _expect_none(left: set[str], problem: str) -> None:
    if not claims.held(not left):
        more = f" (and {len(left) - 1} more)" if len(left) > 1 else ""
        raise Violation(f"{show(min(left))}{more} {problem}")
