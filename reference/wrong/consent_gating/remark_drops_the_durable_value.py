"""Drops an approved value as stale when a remark uses its key."""

from memory_reference import consent_gating as reference
from memory_reference.consent_gating import Kind

CAUGHT_BY = "the_latest_statement_decides"


class ConsentMemory(reference.ConsentMemory):
    def hear(self, key: str, value: str, kind: Kind) -> None:
        if kind == "remark":
            self.withdraw(key)
        super().hear(key, value, kind)
