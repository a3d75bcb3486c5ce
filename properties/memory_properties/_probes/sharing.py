"""Giving a store one dict or list in several places of an argument."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from memory_properties._base.values import Json
from memory_properties._engine.machine import Machine


@contextmanager
def sharing(m: Machine[Any], method: str) -> Iterator[None]:
    """In this block, equal containers in the argument of `method` arrive as one object.

    The machine copies each argument, which parts them, so they are joined between it and the store.
    """
    guarded = m.guarded
    store = guarded.instance
    call = getattr(store, method)
    guarded.example.log("# in the next call, equal dicts or lists are one and the same object")
    guarded.instance = SimpleNamespace(**{method: lambda value: call(_joined(value, {}))})
    try:
        yield
    finally:
        guarded.instance = store


def _joined(value: Json, seen: dict[str, Json]) -> Json:
    if isinstance(value, dict):
        value = {name: _joined(item, seen) for name, item in value.items()}
    elif isinstance(value, list):
        value = [_joined(item, seen) for item in value]
    return seen.setdefault(repr(value), value)
