"""Gives empty content for an unknown name."""

from memory_reference import large_artifacts as reference

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def read(self, name: str) -> bytes:
        return super().read(name) if name in self.names() else b""
