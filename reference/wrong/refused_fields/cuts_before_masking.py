"""Cuts first, which leaves half of a secret that no pattern matches."""

from memory_reference import refused_fields as reference

CAUGHT_BY = "cuts_strings_after_masking"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return super()._clean_text(text[:60])
