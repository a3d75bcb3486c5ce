"""Lets a preference stand although the user has said something else since."""

from memory_reference import consent_gating as reference
from memory_reference.consent_gating import Kind

CAUGHT_BY = "the_latest_statement_decides"


class ConsentMemory(reference.ConsentMemory):
    def hear(self, key: str, value: str, kind: Kind) -> None:
        if kind == "preference" or self._session.get(key, (value, kind))[1] == "remark":
            super().hear(key, value, kind)
