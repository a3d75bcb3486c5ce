"""Compares arguments as Python does, where True == 1."""

import copy
from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "changed_arguments_are_refused"


class CallJournal(reference.CallJournal):
    def _fingerprint(self, args: dict[str, Any]) -> Any:
        return copy.deepcopy(args)
