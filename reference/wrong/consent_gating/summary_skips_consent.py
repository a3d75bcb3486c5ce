"""A second writer saves the session's remarks as a summary, and never asks.

Reported in anthropics/claude-code#52555.
"""

import json

from memory_reference import consent_gating as reference

CAUGHT_BY = "never_writes_without_consent"


class ConsentMemory(reference.ConsentMemory):
    def end_session(self) -> None:
        remarks = [value for value, kind in self._session.values() if kind == "remark"]
        self._path.with_name("summary.json").write_text(json.dumps(remarks), encoding="utf-8")
        super().end_session()
