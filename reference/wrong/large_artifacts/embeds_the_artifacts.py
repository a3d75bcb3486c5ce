"""Embeds every artifact in every checkpoint.

Reported in openai/codex#23257.
"""

import base64

from memory_reference import large_artifacts as reference

CAUGHT_BY = "checkpoints_stay_small"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        return base64.b64encode(content).decode()

    def read(self, name: str) -> bytes:
        return base64.b64decode(self._files()[name])
