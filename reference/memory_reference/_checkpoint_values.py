"""Finding the values that would not come back from JSON as they were.

Both encoders change some values without a word: orjson writes NaN as null and a UUID as text, json
writes the key 1 as "1", and each writes a tuple as a list. Each can also go past a subclass's
methods to the storage of its base class, which may be empty or in another order.
"""

import math
from enum import Enum
from typing import Any

try:
    import ormsgpack
except ImportError:
    HAVE_ORMSGPACK = False
else:
    HAVE_ORMSGPACK = True
    _PLAIN_TYPES_ONLY = (
        ormsgpack.OPT_PASSTHROUGH_DATACLASS
        | ormsgpack.OPT_PASSTHROUGH_DATETIME
        | ormsgpack.OPT_PASSTHROUGH_ENUM
        | ormsgpack.OPT_PASSTHROUGH_SUBCLASS
        | ormsgpack.OPT_PASSTHROUGH_TUPLE
        | ormsgpack.OPT_PASSTHROUGH_UUID
    )

DEEPEST = 500
BASES = (str, int, float, dict, list)
_PLAIN = frozenset({*BASES, bool, type(None)})
INTEGERS = range(-(2**63), 2**64)  # orjson would read a larger one back as a float.


def is_surely_plain(state: dict[str, Any]) -> bool:
    """A quick look at a state that orjson must accept too. False means only "look closer"."""
    if not HAVE_ORMSGPACK:
        return False
    try:
        return not may_hold_nan(pack(state))
    except TypeError:
        return False


def pack(value: object) -> bytes:
    """As MessagePack, which is several times quicker than a walk in Python.

    It raises `TypeError` for all that orjson converts but NaN, which it leaves to be seen. It lets
    bytes through, which orjson refuses, so neither encoder can do without the other.
    """
    return ormsgpack.packb(value, option=_PLAIN_TYPES_ONLY)


def may_hold_nan(packed: bytes, start: int = 0) -> bool:
    # A float is 0xcb, a sign bit and 11 bits of exponent, all set only in NaN and the infinities.
    for sign_and_exponent in b"\x7f\xff":  # Searching for one byte is by far the quickest.
        at = start
        while (at := packed.find(sign_and_exponent, at + 1, -7)) > 0:
            if packed[at - 1] == 0xCB and packed[at + 1] >= 0xF0:
                return True
    return False


def is_plain(container: Any, levels: int = DEEPEST) -> bool:
    """Whether `plain_copy` would have nothing to change or refuse. This takes half as long."""
    is_dict = type(container) is dict
    if not levels or not (is_dict or type(container) is list):
        return False
    for key in container if is_dict else ():
        if type(key) is not str or not (key.isascii() or _is_text(key)):
            return False
    for value in container.values() if is_dict else container:
        kind = type(value)
        if kind is str:
            plain = value.isascii() or _is_text(value)
        elif kind is float:
            plain = math.isfinite(value)
        elif kind is int:
            plain = INTEGERS.start <= value < INTEGERS.stop
        else:
            plain = value is None or kind is bool or is_plain(value, levels - 1)
        if not plain:
            return False
    return True


def _is_text(value: str) -> bool:
    """False for half of a surrogate pair, which UTF-8 cannot hold."""
    try:
        return bool(value.encode())
    except UnicodeEncodeError:
        return False


def as_base_type(value: Any) -> Any:
    """What an instance of a subclass of `BASES` stands for. Anything else is left as it is."""
    if type(value) in _PLAIN or not isinstance(value, BASES):
        return value
    if isinstance(value, Enum):
        return as_base_type(value.value)  # As orjson has it, which cannot be told otherwise.
    if isinstance(value, dict):
        if type(value).items is dict.items:  # Inherited, it would not see the subclass's storage.
            return {key: value[key] for key in list(value)}
        return dict(value.items())
    if isinstance(value, list):
        return list(value)
    # Not str(value) and the like, which a subclass may have changed for display.
    if isinstance(value, str):
        return str.__str__(value)
    return int.__int__(value) if isinstance(value, int) else float.__float__(value)


def plain_copy(container: dict[Any, Any] | list[Any], path: list[object]) -> Any:
    """A copy without subclasses. An error says where the first value that is not JSON stands."""
    if len(path) >= DEEPEST:
        raise ValueError(f"The state holds itself, or is nested more than {DEEPEST} deep.")
    is_dict = isinstance(container, dict)
    copy = {}
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        if is_dict and type(key) is not str:
            key = as_base_type(key)
            if not isinstance(key, str):
                raise TypeError(f"{_place(path)} has the key {key!r}, which is not text.")
        if type(value) not in _PLAIN:
            value = as_base_type(value)
        if value is None or isinstance(value, str):
            pass
        elif isinstance(value, int):
            if not INTEGERS.start <= value < INTEGERS.stop:
                raise ValueError(f"{_place([*path, key])} does not fit in 64 bits.")
        elif isinstance(value, float):
            if not math.isfinite(value):
                raise ValueError(f"{_place([*path, key])} is {value}, which JSON cannot hold.")
        elif isinstance(value, (dict, list)):
            value = plain_copy(value, [*path, key])
        else:
            kind = type(value).__name__
            raise TypeError(f"{_place([*path, key])} is of type {kind}, which JSON cannot hold.")
        copy[key] = value
    return copy if is_dict else list(copy.values())


def _place(path: list[object]) -> str:
    return "state" + "".join(f"[{key!r}]" for key in path)
