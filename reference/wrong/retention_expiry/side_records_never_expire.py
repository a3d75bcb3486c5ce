"""Also writes each value to a search index, which has no deadlines.

Reported in redis-developer/langgraph-redis#137.
"""

import json

from memory_reference import retention_expiry as reference

CAUGHT_BY = "purge_erases_the_files"


class ExpiringStore(reference.ExpiringStore):
    def put(self, key: str, value: str, ttl: float) -> None:
        super().put(key, value, ttl)
        with self._path.with_name("search.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps([value, key]) + "\n")
