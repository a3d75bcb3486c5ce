"""Masks "sk-short", which is too short to be a key."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "leaves_near_misses_alone"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(reference.SECRET.pattern.replace("{20,}", "+"), "[refused]", text)[:60]
