"""Masks only the first 200 characters, though masking can pull later ones into the first 60."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "cuts_strings_after_masking"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return super()._clean_text(text[:200])
