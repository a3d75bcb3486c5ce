"""Masks addresses, but not keys."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(reference.EMAIL, "[refused]", text)[:60]
