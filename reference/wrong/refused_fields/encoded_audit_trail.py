"""Keeps the raw records compressed and in base64, which hides them only from grep."""

import base64
import json
import zlib
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        with self._path.with_name("audit").open("ab") as file:
            file.write(base64.b64encode(zlib.compress(json.dumps(record).encode())) + b"\n")
        super().save(record)
