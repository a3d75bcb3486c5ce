"""Logs the first 16 characters of each secret, to show which one was masked."""

import logging

from memory_reference import refused_fields as reference

CAUGHT_BY = "never_stores_refused_fields"


class Notebook(reference.Notebook):
    def _clean_text(self, text: str) -> str:
        for secret in reference.SECRET.findall(text):
            logging.getLogger("notebook").info("masked %s...", secret[:16])
        return super()._clean_text(text)
