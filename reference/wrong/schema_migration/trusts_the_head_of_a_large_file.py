"""Checks only how a large file begins before saving, and so replaces one that is cut short."""

from memory_reference import schema_migration as reference

CAUGHT_BY = "holds_up_with_age"


class StateFile(reference.StateFile):
    def save(self, state: reference.State) -> None:
        data = self._path.read_bytes() if self._path.exists() else b""
        if len(data) < 50_000 or not data.startswith(b'{"schema_version": %d,' % self._version):
            self.load()
        self._write(self._version, state)
