"""States as UTF-8 JSON. The same states are accepted with orjson and without it."""

import json
from typing import Any

from memory_reference._checkpoint_values import is_surely_plain, require_json

try:
    import orjson
except ImportError:
    HAVE_ORJSON = False
else:
    HAVE_ORJSON = True


def encode(state: dict[str, Any], check_values: bool = True) -> bytes:
    if not isinstance(state, dict):
        raise TypeError(f"A state must be a dict, not {type(state).__name__}.")
    if HAVE_ORJSON:
        try:
            data = orjson.dumps(state)
        except TypeError:
            pass  # Below, it is either explained or encoded: orjson stops at a depth of 255.
        else:
            if check_values and not is_surely_plain(state) and orjson.loads(data) != state:
                require_json(state, [])
            return data
    require_json(state, [])
    return json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode()


def decode(data: bytes) -> dict[str, Any]:
    state: dict[str, Any] = orjson.loads(data) if HAVE_ORJSON else json.loads(data)
    return state
