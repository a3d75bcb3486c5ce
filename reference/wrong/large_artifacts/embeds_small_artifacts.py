"""Embeds artifacts of up to 32 KiB in the checkpoint, where fifty of them add up."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "checkpoints_stay_small"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        return content.hex() if len(content) <= 32768 else super()._store(name, content)

    def read(self, name: str) -> bytes:
        entry = self._files()[name]
        return super().read(name) if entry.endswith(".blob") else bytes.fromhex(entry)
