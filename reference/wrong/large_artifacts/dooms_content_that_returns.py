"""Dooms a large file as its last name goes, though the same save may attach it under another."""

from memory_reference import large_artifacts as reference
from memory_reference.large_artifacts import Attachments, State

CAUGHT_BY = "artifacts_stay_until_replaced_or_removed"


class Workspace(reference.Workspace):
    def save(self, state: State, attach: Attachments | None = None) -> None:
        files = self._files()
        doomed = []
        for name, content in (attach or {}).items():
            old = files.pop(name, None)
            if content is not None:
                files[name] = self._file_name(name, content)
            if old and old not in files.values() and len(self.read(name)) > 4096:
                doomed.append(old)
        super().save(state, attach)
        for file in doomed:
            (self._directory / file).unlink(missing_ok=True)
