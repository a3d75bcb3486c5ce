"""Logs the raw record at debug level, which someone will switch on one day."""

import logging
from typing import Any

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def save(self, record: dict[str, Any]) -> None:
        logging.getLogger("notebook").debug("saving %r", record)
        super().save(record)
