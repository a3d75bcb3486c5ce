"""Starts the file name with the artifact's, so "../x" leaves the directory."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "stays_inside_its_directory"


class Workspace(reference.Workspace):
    def _file_name(self, name: str, content: bytes) -> str:
        return f"{name}-{super()._file_name(name, content)}"
