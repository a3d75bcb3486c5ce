"""Wants more than 20 characters after "sk-", where 20 are enough."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(reference.SECRET.pattern.replace("{20,}", "{21,}"), "[refused]", text)[:60]
