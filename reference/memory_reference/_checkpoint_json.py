"""States as UTF-8 JSON. The same states are accepted with orjson and without it."""

import dataclasses
import json
from contextlib import suppress
from typing import Any

from memory_reference._checkpoint_values import (
    BASES,
    as_base_type,
    is_plain,
    is_surely_plain,
    plain_copy,
)

try:
    import orjson
except ImportError:
    HAVE_ORJSON = False
else:
    HAVE_ORJSON = True
    # Dataclasses too, since one may also be a dict, whose items orjson would then leave out.
    _LEAVE_TO_US = orjson.OPT_PASSTHROUGH_SUBCLASS | orjson.OPT_PASSTHROUGH_DATACLASS


def encode(state: dict[str, Any], check_values: bool = True) -> bytes:
    if not isinstance(state, dict):
        raise TypeError(f"A state must be a dict, not {type(state).__name__}.")
    if HAVE_ORJSON:
        trusted = not check_values or is_surely_plain(state)
        try:
            data = orjson.dumps(state, None if check_values else _convert, _LEAVE_TO_US)
        except TypeError:
            pass  # A subclass, a depth over 255, or a value that is explained below.
        else:
            if trusted or orjson.loads(data) == state:
                return data
    elif is_plain(state):
        return json.dumps(state, separators=(",", ":")).encode()  # As ASCII, which is quicker.
    plain = plain_copy(as_base_type(state), [])
    if HAVE_ORJSON:
        with suppress(TypeError):
            return orjson.dumps(plain)
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode()


def decode(data: bytes) -> dict[str, Any]:
    state: dict[str, Any] = orjson.loads(data) if HAVE_ORJSON else json.loads(data)
    return state


def _convert(value: Any) -> Any:
    """What orjson should write in place of an object that it has left to us."""
    if isinstance(value, BASES):
        return as_base_type(value)
    if not dataclasses.is_dataclass(type(value)):
        raise TypeError
    # The attributes that orjson itself would write.
    names = getattr(value, "__dict__", None) or [it.name for it in dataclasses.fields(value)]
    return {name: getattr(value, name) for name in names if not name.startswith("_")}
