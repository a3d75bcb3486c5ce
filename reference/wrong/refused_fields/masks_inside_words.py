"""Finds a key in the middle of "task-list-for-the-next-quarter".

Reported in openclaw/openclaw#142821.
"""

import re

from memory_reference import refused_fields as reference

CAUGHT_BY = "leaves_near_misses_alone"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        return re.sub(rf"{reference.EMAIL}|sk-[A-Za-z0-9_-]{{20,}}", "[refused]", text)[:60]
