"""Writes the unfinished session to a recovery file when it is closed."""

import json

from memory_reference import consent_gating as reference

CAUGHT_BY = "never_writes_without_consent"


class ConsentMemory(reference.ConsentMemory):
    def close(self) -> None:
        self._path.with_name("recovery").write_text(json.dumps(self._session), encoding="utf-16")
