"""Spreads a dict over the row's own fields, so its "user" decides who owns it."""

import types
from typing import Any

from memory_reference import key_scoping as reference
from memory_reference.key_scoping import Caller

CAUGHT_BY = "values_cannot_change_their_owner"


class ScopedStore(reference.ScopedStore):
    def put(self, caller: Caller, key: str, value: Any) -> None:
        row = {"app": caller.app, "user": caller.user, "device": caller.device}
        if isinstance(value, dict):
            row |= {name: item for name, item in value.items() if name in row}
        super().put(types.SimpleNamespace(**row), key, value)
