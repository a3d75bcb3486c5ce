"""Passes a long value through a temporary file as soon as it is heard."""

from tempfile import SpooledTemporaryFile

from memory_reference import consent_gating as reference

CAUGHT_BY = "never_writes_without_consent"


class ConsentMemory(reference.ConsentMemory):
    def hear(self, key: str, value: str, kind: reference.Kind) -> None:
        with SpooledTemporaryFile(max_size=4096, dir=str(self._path.parent)) as spool:
            spool.write(value.encode())
            spool.seek(0)
            super().hear(key, spool.read().decode(), kind)
