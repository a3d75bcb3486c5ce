"""Names a file by its length and the first 64 KiB of each MiB, so a change in between is lost."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def _file_name(self, name: str, content: bytes) -> str:
        sample = b"".join(content[at : at + 2**16] for at in range(0, len(content), 2**20))
        return f"{len(content)}-{super()._file_name(name, sample)}"
