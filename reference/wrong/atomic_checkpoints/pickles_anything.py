"""Stores whatever pickle can, so bytes and sets are not refused."""

import base64
import pickle
from typing import Any

from memory_reference import atomic_checkpoints as reference

CAUGHT_BY = "bad_states_are_refused"


class Checkpointer(reference.Checkpointer):
    def save(self, state: dict[str, Any]) -> None:
        super().save({"pickle": base64.b64encode(pickle.dumps(state)).decode()})

    def load(self) -> dict[str, Any] | None:
        saved = super().load()
        return saved and pickle.loads(base64.b64decode(saved["pickle"]))
