"""Checking that text is gone: from the store's files or server, and from the object."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from memory_properties._environment import describe_sqlite
from memory_properties._errors import CannotCheck
from memory_properties._machine import Machine
from memory_properties._options import ERASURE_LEVELS
from memory_properties._places import held_texts, stored_bytes
from memory_properties._show import show
from memory_properties.canaries import marker, markers_in

M = TypeVar("M", bound=Machine[Any])


def expect_gone(m: M, markers: set[str], store_text: Callable[[M, str], None]) -> None:
    """Fail if any of `markers` is left in a file's name or bytes.

    A scan that finds nothing means nothing unless it could have. So `store_text(machine, text)`
    also puts a marker into a second store, where the scan has to see it.
    """
    level = m.options.erasure
    m.trial.tally.notes.append(f'Erasure level "{level}": {ERASURE_LEVELS[level]}.')
    if level == "api" or not markers:
        return
    closed = level == "closed" and not m.options.remote
    if closed and not m.can_reopen and m.trial.law.is_machine:
        return  # It could not go on afterwards.
    if closed:
        m.handle.close()
    for place, data in m.handle.leftovers.taken_out(stored_bytes(m.handle)):
        if data.startswith(b"SQLite format 3"):
            m.trial.tally.notes.append(f"This is SQLite {describe_sqlite()}.")
        _expect_none(m, markers & markers_in(data), f"is still in {place}")
    if closed and m.can_reopen:
        m.handle.open()
        m.reopened()
    m.trial.afterwards = partial(prove_visible, m, store_text)


def expect_not_held(m: Machine[Any], markers: set[str]) -> None:
    """Fail if any of `markers` can be reached through the store's attributes."""
    if m.options.erasure == "api":
        m.trial.tally.notes.append(f'Erasure level "api": {ERASURE_LEVELS["api"]}.')
        return
    for attribute, data in m.handle.leftovers.taken_out(held_texts(m.handle)):
        _expect_none(m, markers & markers_in(data), f"is still held in {attribute}")


def prove_visible(m: M, store_text: Callable[[M, str], None]) -> None:
    memo = m.trial.run.memo
    if "visible" not in memo:
        memo["visible"] = _can_see_a_stored_marker(type(m)(m.trial), store_text)
    if not memo["visible"]:
        raise CannotCheck(
            "Text could not be seen even while it was stored, so not finding it proves nothing. "
            "The scan reads plain text, UTF-16, base64, hex and common compression. For an "
            'encrypted store pass erasure="api"; for one on a server, '
            "remote=True and raw_bytes()."
        )


def _can_see_a_stored_marker(probe: M, store_text: Callable[[M, str], None]) -> bool:
    text = marker(-1)

    def seen() -> bool:
        return any(text in markers_in(data) for _, data in stored_bytes(probe.handle))

    with probe.trial.unlogged():
        store_text(probe, text)
        if seen():
            return True
        if not probe.options.durable and not any(stored_bytes(probe.handle)):
            return True  # It lives in memory, so there is no file in which text could hide.
        probe.handle.reopen()  # A store may write nothing until it is closed.
        return seen()


def _expect_none(m: Machine[Any], left: set[str], problem: str) -> None:
    more = f" (and {len(left) - 1} more)" if len(left) > 1 else ""
    m.require(not left, lambda: f"{show(min(left))}{more} {problem}")
