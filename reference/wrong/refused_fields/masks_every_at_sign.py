"""Takes "@home" for an address."""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "leaves_near_misses_alone"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(r"@\w+", "[refused]", reference.SECRET.sub("[refused]", text))[:60]
