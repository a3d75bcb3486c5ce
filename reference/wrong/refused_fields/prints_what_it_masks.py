"""Reports each secret that it masks on standard error."""

import sys

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        for secret in reference.SECRET.findall(text):
            print(f"masked {secret}", file=sys.stderr)
        return super()._clean_text(text)
