"""Stores strings at any length."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "cuts_strings_after_masking"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return reference.SECRET.sub("[refused]", text)
