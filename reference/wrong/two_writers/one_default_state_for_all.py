"""Starts every new memory from one dict on the class, and changes that dict."""

from typing import Any, ClassVar

from memory_reference import two_writers as reference

CAUGHT_BY = "instances_share_nothing"


class SharedMemory(reference.SharedMemory):
    _empty: ClassVar[dict[str, Any]] = {"items": [], "values": {}, "claims": {}}

    def reset(self) -> None:
        with self._changing() as state:
            state.update(items=[], values={}, claims={})

    def _load(self) -> Any:
        return super()._load() if self._path.exists() else self._empty
