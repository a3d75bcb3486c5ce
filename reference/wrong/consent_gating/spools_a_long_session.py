"""Keeps a transcript in a spooled file, which goes to disk, unnamed, once it is large."""

from collections.abc import Callable
from pathlib import Path
from tempfile import SpooledTemporaryFile

from memory_reference import consent_gating as reference

CAUGHT_BY = "never_writes_without_consent"


class ConsentMemory(reference.ConsentMemory):
    def __init__(self, directory: Path, ask: Callable[[str, str], bool | None]) -> None:
        super().__init__(directory, ask)
        self._transcript = SpooledTemporaryFile(250_000, dir=str(directory))  # noqa: SIM115

    def hear(self, key: str, value: str, kind: reference.Kind) -> None:
        super().hear(key, value, kind)
        self._transcript.write(value.encode())

    def end_session(self) -> None:
        self._forget_the_transcript()
        super().end_session()

    def withdraw(self, key: str) -> None:
        self._forget_the_transcript()
        super().withdraw(key)

    def close(self) -> None:
        self._transcript.close()

    def _forget_the_transcript(self) -> None:
        self._transcript.seek(0)
        self._transcript.truncate()
