"""Swapping the suite's ids and values for a team's own, or for plain ones.

Laws and pinned scripts stay as they are: each step swaps its arguments before either the store
or the model sees them, so a verdict is sound whatever is swapped in.
"""

from dataclasses import astuple, is_dataclass
from typing import Annotated, Any, TypeAlias
from zlib import crc32

from memory_properties._options import Options
from memory_properties._search import samples
from memory_properties._values import Json
from memory_properties.canaries import markers_in

# A step's parameter with one of these annotations is swapped.
Id: TypeAlias = Annotated[str, "ids"]
Key: TypeAlias = Annotated[str, "keys"]  # An id that can be a gap while other ids are not.
Text: TypeAlias = Annotated[str, "values"]
Value: TypeAlias = Annotated[Json, "values"]
State: TypeAlias = Annotated[dict[str, Json], "values"]

POOL_SIZE = 400
PLAIN = [f"w{number:03d}" for number in range(POOL_SIZE)]


def own_pools(options: Options, seed: int) -> dict[str, list[Any]]:
    """Samples of the `ids` and `values` strategies, where they were given."""
    given = {"ids": options.ids, "values": options.values}
    pools = {kind: samples(it, seed, POOL_SIZE) for kind, it in given.items() if it is not None}
    return pools | ({"keys": pools["ids"]} if "ids" in pools else {})


class StandIns:
    """Within one example the same thing always gets the same stand-in, and while the pool
    lasts different things get different ones."""

    def __init__(self, pools: dict[str, list[Any]]) -> None:
        self.pools = pools
        self._chosen: dict[tuple[str, str], Any] = {}
        self._unused = {kind: list(pool) for kind, pool in pools.items()}

    def swap(self, kind: str, original: Any, *, as_dict: bool = False) -> Any:
        if kind not in self.pools or (kind == "values" and markers_in(original)):
            return original  # A marker has to arrive as it is, to be looked for later.
        if is_dataclass(original) and not isinstance(original, type):
            return type(original)(*(self.swap(kind, part) for part in astuple(original)))
        key = (kind, repr(original))
        if key not in self._chosen:
            unused = self._unused[kind] = self._unused[kind] or list(self.pools[kind])
            chosen = unused.pop(crc32(key[1].encode()) % len(unused))
            if as_dict and not isinstance(chosen, dict):
                chosen = {"value": chosen}
            self._chosen[key] = chosen
            self._chosen.setdefault((kind, repr(chosen)), chosen)  # Steps call other steps.
        return self._chosen[key]
