"""Masks one secret in each string."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "masks_emails_and_keys"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return reference.SECRET.sub("[refused]", text, count=1)[:60]
