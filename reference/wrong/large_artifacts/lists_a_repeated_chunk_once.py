"""Stores content in chunks of 1 MiB, and lists a chunk once however often it occurs."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"

CHUNK = 2**20


class Workspace(reference.Workspace):
    def read(self, name: str) -> bytes:
        chunks = self._files()[name].split()
        return b"".join((self._directory / chunk).read_bytes() for chunk in chunks)

    def _store(self, name: str, content: bytes) -> str:
        chunks = []
        for at in range(0, len(content), CHUNK):
            chunk = super()._store(name, content[at : at + CHUNK])
            if chunk not in chunks:
                chunks.append(chunk)
        return " ".join(chunks)

    def _sweep(self, files: dict[str, str]) -> None:
        super()._sweep({chunk: chunk for chunks in files.values() for chunk in chunks.split()})
