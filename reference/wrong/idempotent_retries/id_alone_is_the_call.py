"""Ignores the arguments, so a reused id gets the result of another call.

Reported in QwenLM/qwen-code#9436.
"""

from typing import Any

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "changed_arguments_are_refused"


class CallJournal(reference.CallJournal):
    def _fingerprint(self, args: dict[str, Any]) -> str:
        return ""
