"""Giving a store one dict or list in several places of an argument."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace

from memory_properties._handle import Handle
from memory_properties._values import Json


@contextmanager
def sharing(handle: Handle, method: str) -> Iterator[None]:
    """In this block, equal containers in the argument of `method` arrive as one object.

    The handle copies each argument, which parts them, so they are joined between it and the store.
    """
    store = handle.instance
    call = getattr(store, method)
    handle.trial.log("# in the next call, equal dicts or lists are one and the same object")
    handle.instance = SimpleNamespace(**{method: lambda value: call(_joined(value, {}))})
    try:
        yield
    finally:
        handle.instance = store


def _joined(value: Json, seen: dict[str, Json]) -> Json:
    if isinstance(value, dict):
        value = {name: _joined(item, seen) for name, item in value.items()}
    elif isinstance(value, list):
        value = [_joined(item, seen) for item in value]
    return seen.setdefault(repr(value), value)
