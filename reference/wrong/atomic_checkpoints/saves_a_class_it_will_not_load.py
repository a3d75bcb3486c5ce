"""Writes a dataclass under its name, and then refuses to load a class that it does not know."""

import json
from dataclasses import asdict, is_dataclass
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "what_save_accepts_load_gives_back"
TAG = "__dataclass__"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        super().save(json.loads(json.dumps(state, default=_tagged)))

    def load(self) -> dict[str, Any] | None:
        state: dict[str, Any] | None = json.loads(json.dumps(super().load()), object_hook=_checked)
        return state


def _tagged(value: object) -> dict[str, Any]:
    if is_dataclass(value) and not isinstance(value, type):
        return {TAG: type(value).__name__, **asdict(value)}
    raise TypeError(f"cannot save {value!r}")


def _checked(fields: dict[str, Any]) -> dict[str, Any]:
    if TAG in fields:
        raise ValueError(f"{fields[TAG]} is not among the classes that may be loaded")
    return fields
