"""States as UTF-8 JSON. The same states are accepted with orjson and without it.

Both encoders change some values without a word: orjson writes NaN as null and a UUID as text, json
writes the key 1 as "1", and each writes a tuple as a list. A state must come back as it was.
"""

import json
import math
from typing import Any

try:
    import orjson
except ImportError:
    HAVE_ORJSON = False
else:
    HAVE_ORJSON = True

DEEPEST = 500
INTEGERS = range(-(2**63), 2**64)  # orjson would read a larger one back as a float.


def encode(state: dict[str, Any], check_values: bool = True) -> bytes:
    if not isinstance(state, dict):
        raise TypeError(f"A state must be a dict, not {type(state).__name__}.")
    if HAVE_ORJSON:
        try:
            data = orjson.dumps(state)
        except TypeError:
            pass  # Below, it is either explained or encoded: orjson stops at a depth of 255.
        else:
            if check_values and not _is_plain(state):
                _require_json(state, [])
            return data
    _require_json(state, [])
    return json.dumps(state, ensure_ascii=False, separators=(",", ":")).encode()


def decode(data: bytes) -> dict[str, Any]:
    state: dict[str, Any] = orjson.loads(data) if HAVE_ORJSON else json.loads(data)
    return state


def _is_plain(state: dict[str, Any]) -> bool:
    """A quick look at what orjson has accepted. It has checked keys, integers, text and depth.

    This loop takes longer than the encoding, so it makes no call that it can avoid.
    """
    pending: list[Any] = [state.values()]
    for values in pending:
        for value in values:
            kind = type(value)
            if kind is str or kind is int or value is None:
                continue
            if kind is dict:
                pending.append(value.values())
            elif kind is float:
                if value - value != 0.0:  # True only of NaN and the infinities.
                    return False
            elif kind is list:
                pending.append(value)
            elif kind is not bool:
                return False
    return True


def _require_json(container: dict[Any, Any] | list[Any], path: list[object]) -> None:
    """Raise an error that says where the first value that is not JSON stands."""
    if len(path) >= DEEPEST:
        raise ValueError(f"The state holds itself, or is nested more than {DEEPEST} deep.")
    is_dict = isinstance(container, dict)
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        if is_dict and not isinstance(key, str):
            raise TypeError(f"{_place(path)} has the key {key!r}, which is not text.")
        if value is None or isinstance(value, str):
            continue
        if isinstance(value, int):
            if not INTEGERS.start <= value < INTEGERS.stop:
                raise ValueError(f"{_place([*path, key])} does not fit in 64 bits.")
        elif isinstance(value, float):
            if not math.isfinite(value):
                raise ValueError(f"{_place([*path, key])} is {value}, which JSON cannot hold.")
        elif isinstance(value, (dict, list)):
            _require_json(value, [*path, key])
        else:
            kind = type(value).__name__
            raise TypeError(f"{_place([*path, key])} is of type {kind}, which JSON cannot hold.")


def _place(path: list[object]) -> str:
    return "state" + "".join(f"[{key!r}]" for key in path)
