"""Wants a word boundary after a key, and there is none after a final hyphen."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(rf"{reference.EMAIL}|{reference.KEY}\b", "[refused]", text)[:60]
