"""Believes that a domain ends in at most six letters."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        email = reference.EMAIL.replace("{2,}", "{2,6}")
        return re.sub(f"{email}|{reference.KEY}", "[refused]", text)[:60]
