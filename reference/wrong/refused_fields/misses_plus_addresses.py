"""Leaves "+" out of its pattern, so the part of an address before it is stored."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(reference.SECRET.pattern.replace("._+-", "._-"), "[refused]", text)[:60]
