"""One pass over a conversation that has only grown since the last save.

Checking a list packs it. If that gives the last save's bytes and some more, then the earlier items
are the same in every value and type, and their JSON can be used again.
"""

from dataclasses import dataclass
from typing import Any

from memory_reference import _checkpoint_json as codec
from memory_reference._checkpoint_values import is_surely_plain, may_hold_nan, pack

if codec.HAVE_ORJSON:
    import orjson

LONG = 256  # With fewer items there is little to gain.
MOST_FIELDS = 255  # Looking through more for a list would slow the states that have none.


@dataclass(frozen=True)
class _Encoded:
    count: int
    packed: memoryview  # The items, without the list's length.
    json: bytes


class LongLists:
    """Remembers the long lists among the fields of the last state."""

    def __init__(self) -> None:
        self._last: dict[str, _Encoded] = {}

    def encode(self, state: dict[str, Any]) -> bytes | None:
        """The JSON of a state that has a long list and is surely plain. Otherwise `None`."""
        last, self._last = self._last, {}
        if not codec.HAVE_ORJSON or type(state) is not dict or len(state) > MOST_FIELDS:
            return None
        lists = {key: it for key, it in state.items() if type(it) is list and len(it) >= LONG}
        if not lists or not is_surely_plain(rest := state | dict.fromkeys(lists)):
            return None
        try:
            # Copies, so that what another thread appends is in all that we remember or in none.
            self._last = new = {key: _encode(it[:], last.get(key)) for key, it in lists.items()}
            return orjson.dumps(rest | {key: orjson.Fragment(it.json) for key, it in new.items()})
        except (TypeError, ValueError):
            return None


def _encode(items: list[Any], last: _Encoded | None) -> _Encoded:
    packed = pack(items)
    start = 3 if len(items) < 2**16 else 5  # After the length.
    if last and not packed.startswith(last.packed, start):
        last = None
    if may_hold_nan(packed, start + (len(last.packed) if last else 0)):
        raise ValueError
    if last is None:
        json = orjson.dumps(items)
    elif added := items[last.count :]:
        json = b",".join([memoryview(last.json)[:-1], orjson.dumps(added)[1:]])
    else:
        json = last.json
    return _Encoded(len(items), memoryview(packed)[start:], json)
