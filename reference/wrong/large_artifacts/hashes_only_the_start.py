"""Names a file by its length and its first 4 KiB, so a change further on is lost."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def _file_name(self, name: str, content: bytes) -> str:
        return f"{len(content)}-{super()._file_name(name, content[:4096])}"
