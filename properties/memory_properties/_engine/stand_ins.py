"""Swapping the suite's ids and values for a team's own, or for plain ones.

Each step, and each law that takes a store, has its arguments swapped before either the store or
the model sees them, so a verdict is sound whatever is swapped in.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, is_dataclass
from functools import cache
from itertools import chain, cycle
from random import Random
from typing import Annotated, Any, TypeAlias, get_args, get_origin, get_type_hints
from zlib import crc32

from hypothesis.strategies import SearchStrategy

from memory_properties._base.errors import UsageError
from memory_properties._base.values import Json
from memory_properties._engine.confusable import confusable
from memory_properties._engine.options import Options
from memory_properties._engine.search import samples
from memory_properties.canaries import markers_in

# A parameter with one of these annotations is swapped.
Id: TypeAlias = Annotated[str, "ids"]
Key: TypeAlias = Annotated[str, "keys"]  # An id that can be a gap while other ids are not.
Text: TypeAlias = Annotated[str, "values"]
Value: TypeAlias = Annotated[Json, "values"]
State: TypeAlias = Annotated[dict[str, Json], "values"]

POOL_SIZE = 400


@cache
def plain_pool() -> list[str]:
    return [f"w{number:04d}" for number in range(10_000)]  # More than any life has keys.


def own_pools(options: Options, seed: int) -> dict[str, list[Any]]:
    """Samples of the `ids` and `values` strategies, where they were given."""
    pools = {}
    if options.ids is not None:
        ids = _sampled("ids", options.ids, seed)
        if wrong := [it for it in ids if not isinstance(it, str)]:
            raise UsageError(f"The option ids must give text, not {wrong[0]!r}. Add .map(str).")
        ids = [it for it in ids if it]  # An empty owner has to be refused, so it cannot stand in.
        if not ids:
            raise UsageError("The option ids must give some text that is not empty.")
        pools["ids"] = pools["keys"] = list(dict.fromkeys([*confusable(ids), *ids]))
    if options.values is not None:
        pools["values"] = _sampled("values", options.values, seed)
    return pools


def _sampled(option: str, strategy: SearchStrategy[Any], seed: int) -> list[Any]:
    try:
        found = samples(strategy, seed, POOL_SIZE)
    except Exception as error:
        raise UsageError(f"The option {option} gave no example: {error!r}") from error
    Random(seed).shuffle(found)
    return found


class StandIns:
    """Within one example the same thing always gets the same stand-in. While the pool lasts,
    different things in one role, such as two users, get different ones."""

    def __init__(self, pools: dict[str, list[Any]]) -> None:
        self.pools = pools
        self._chosen: dict[tuple[str, str], Any] = {}
        self._turns: dict[tuple[str, str], Iterator[int]] = {}
        self._given: dict[tuple[str, str], set[str]] = {}

    def for_parameters(
        self, function: Callable[..., None], arguments: Mapping[str, Any], role: str = ""
    ) -> dict[str, Any]:
        """The stand-ins for those of `arguments` whose annotation asks for one."""
        hints = _hints(function)
        return {
            name: self._annotated(hints[name], value, role or name)
            for name, value in arguments.items()
            if name in hints
        }

    def _annotated(self, hint: Any, value: Any, role: str) -> Any:
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated and inner[1] in ("ids", "keys", "values"):
            swapped = self.swap(inner[1], value, role, as_dict=get_origin(inner[0]) is dict)
            self._given.setdefault((inner[1], repr(swapped)), set()).add(repr(value))
            return swapped
        if origin is list and isinstance(value, list):
            return [self._annotated(inner[0], item, role) for item in value]
        return value

    @property
    def confused_two(self) -> bool:
        """Whether a small pool has made two different arguments equal."""
        return any(len(originals) > 1 for originals in self._given.values())

    def swap(self, kind: str, original: Any, role: str = "", as_dict: bool = False) -> Any:
        if kind not in self.pools or (kind == "values" and markers_in(original)):
            return original  # A marker has to arrive as it is, to be looked for later.
        if is_dataclass(original) and not isinstance(original, type):
            parts = asdict(original).items()
            return type(original)(*(self.swap(kind, part, name) for name, part in parts))
        key = (kind, repr(original))
        if key not in self._chosen:
            pool = self.pools[kind]
            if (kind, role) not in self._turns:
                # A few neighbours from anywhere, for variety. Then the front, where ids are alike.
                start = crc32(key[1].encode()) % len(pool)
                first = range(len(pool))[start : start + 4]
                others = (at for at in range(len(pool)) if at not in first)
                self._turns[kind, role] = cycle(chain(first, others))
            chosen = pool[next(self._turns[kind, role])]
            if as_dict and not isinstance(chosen, dict):
                chosen = {"value": chosen}
            self._chosen[key] = chosen
            self._chosen.setdefault((kind, repr(chosen)), chosen)  # Steps call other steps.
        return self._chosen[key]


def takes_any_value(function: Callable[..., None], parameter: str) -> bool:
    """Whether it is annotated `Text`, `Value` or `State`."""
    return _hints(function).get(parameter) in (Text, Value, State)


@cache
def _hints(function: Callable[..., None]) -> dict[str, Any]:
    try:
        return get_type_hints(function, include_extras=True)
    except NameError:  # One is quoted, and imported only for a type checker.
        return dict(function.__annotations__)
