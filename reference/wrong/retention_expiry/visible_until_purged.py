"""Shows an expired entry until the next purge.

Reported in langchain-ai/langgraph#8902.
"""

from memory_reference import retention_expiry as reference

CAUGHT_BY = "expires_exactly_on_time"


class ExpiringStore(reference.ExpiringStore):
    def get(self, key: str) -> str | None:
        return self._entries[key][0] if key in self._entries else None

    def keys(self) -> list[str]:
        return list(self._entries)
