"""Names a file by its length and its start, so one artifact can overwrite a similar one."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def _store(self, name: str, content: bytes) -> str:
        file = f"{len(content)}-{self._file_name(name, content[: 2**16])}"
        self._replace(self._directory / file, content)
        return file
