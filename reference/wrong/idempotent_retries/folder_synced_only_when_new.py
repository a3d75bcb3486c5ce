"""Syncs its folder's name only if it creates it, though its creator may have been killed first."""

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        folder = self._directory / "calls"
        if not folder.exists():
            folder.mkdir()
            self._sync_directory()
        self._directory = folder
        super()._recover()
