"""Passes each question through a temporary file, which is gone when the call returns."""

import tempfile

from memory_reference import rotating_episodes as reference

CAUGHT_BY = "writes_no_file"


class EpisodeLog(reference.EpisodeLog):
    def record(self, question: str) -> None:
        with tempfile.NamedTemporaryFile() as spool:
            spool.write(question.encode())
            spool.seek(0)
            super().record(spool.read().decode())
