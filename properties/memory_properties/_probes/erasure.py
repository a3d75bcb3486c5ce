"""Checking that text is gone: from the store's files or server, and from the object."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple, TypeVar

from memory_properties._base.display import show
from memory_properties._base.environment import describe_sqlite
from memory_properties._base.errors import CannotCheck, StepSkipped, UsageError, Violation
from memory_properties._engine.asserts import claims
from memory_properties._engine.options import ERASURE_LEVELS, as_tuple
from memory_properties._engine.plain_store import machine_of, on_a_twin
from memory_properties.canaries import marker, markers_in
from memory_properties.vectors import vector_finder

S = TypeVar("S")
Markers = str | Collection[str]


class Trace(NamedTuple):
    """Something that a text leaves behind it."""

    #: Given some texts, it gives a function that finds which of them have left this in some bytes.
    finder: Callable[[set[str]], Callable[[bytes], set[str]]]
    noun: str
    is_still: str
    forms: str


def _marker_finder(wanted: set[str]) -> Callable[[bytes], set[str]]:
    return lambda data: wanted & markers_in(data)


TEXT = Trace(_marker_finder, "Text", "is still", "plain text, UTF-16")
VECTOR = Trace(vector_finder, "A vector", "still has its vector", "decimals, 32- and 64-bit floats")


def expect_gone(store: S, markers: Markers, stored_by: Callable[[S, str], object]) -> None:
    """Fail if any of `markers` is left in a file's name or bytes. `store` may be a machine.

    A scan that finds nothing means nothing unless it could have. So `stored_by(other, text)` puts
    a marker into a second store, where the scan has to see it.
    """
    _expect_no_trace(store, _only_markers(markers), stored_by, TEXT)


def expect_vectors_gone(store: S, texts: Markers, stored_by: Callable[[S, str], object]) -> None:
    """Like `expect_gone`, for the vector that `vectors.embed` gives for each of `texts`."""
    _expect_no_trace(store, set(as_tuple(texts)), stored_by, VECTOR)


def _expect_no_trace(
    store: S, wanted: set[str], stored_by: Callable[[S, str], object], trace: Trace
) -> None:
    m = machine_of(store)
    level = m.options.erasure
    m.note(f'Erasure level "{level}": {ERASURE_LEVELS[level]}.')
    if level == "api" or not wanted:
        return
    closed = level == "closed" and not m.options.remote
    if closed and not m.can_reopen and m.example.law.is_machine:
        return  # It could not go on afterwards.
    if closed:
        m.guarded.close()
    find = trace.finder(wanted)
    for place, data in m.guarded.places.stored():
        if data.startswith(b"SQLite format 3"):
            m.note(f"This is SQLite {describe_sqlite()}.")
        _expect_none(find(data), f"{trace.is_still} in {place}")
    if closed and m.can_reopen:
        m.guarded.open()
        m.reopened()
    m.example.afterwards = partial(prove_visible, store, stored_by, trace)


def expect_not_held(store: object, markers: Markers) -> None:
    """Fail if any of `markers` can be reached through the attributes of `store`, or a machine's."""
    m, wanted = machine_of(store), _only_markers(markers)
    if m.options.erasure == "api":
        m.note(f'Erasure level "api": {ERASURE_LEVELS["api"]}.')
        return
    for attribute, data in m.guarded.places.held():
        _expect_none(wanted & markers_in(data), f"is still held in {attribute}")


def prove_visible(store: S, stored_by: Callable[[S, str], object], trace: Trace = TEXT) -> None:
    visible = machine_of(store).example.context.memo.setdefault("visible", {})
    if trace not in visible:
        try:
            visible[trace] = _can_see_it_while_stored(store, stored_by, trace)
        except StepSkipped:  # The store has refused the marker.
            visible[trace] = False
    if not visible[trace]:
        raise CannotCheck(
            f"{trace.noun} could not be seen even while it was stored, so not finding it proves "
            f"nothing. The scan reads {trace.forms}, base64, hex and common compression. For an "
            'encrypted store pass erasure="api"; for one on a server, remote=True and raw_bytes().'
        )


def _can_see_it_while_stored(store: S, stored_by: Callable[[S, str], object], trace: Trace) -> bool:
    text = marker(-1)
    find = trace.finder({text})

    def seen() -> bool:
        return any(find(data) for _, data in twin.guarded.places.stored())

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
