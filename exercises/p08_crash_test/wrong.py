"""Wrong solutions. Each docstring has the mistake, and then the nudge that is given first."""

import os

from .kata import Checkpoint


class OverwritesInPlace(Checkpoint):
    """Writes straight over the checkpoint, so a crash can leave it empty or torn.

    After a crash, it gives a text that nobody saved.
    """

    def save(self, text: str) -> None:
        self._write(self._path, text)
        self._sync_the_directory()


class RenamesAnUnsyncedDraft(Checkpoint):
    """Does not sync the draft, so its name can reach the disk before its content.

    After a power loss, it gives a text that nobody saved.
    """

    def save(self, text: str) -> None:
        self._draft.write_bytes(text.encode())
        os.replace(self._draft, self._path)
        self._sync_the_directory()


class NeverSyncsTheDirectory(Checkpoint):
    """Does not sync the directory, so a power loss can undo the rename after save has returned.

    What it gives is always whole. Is it what was promised?
    """

    def _sync_the_directory(self) -> None:
        pass


class RemovesTheOldOneFirst(Checkpoint):
    """Deletes the old checkpoint before the new one is in place.

    Its first save is safe. What may load give if the second is interrupted?
    """

    def save(self, text: str) -> None:
        self._path.unlink(missing_ok=True)
        super().save(text)


class SyncsOnlyTheFirstTime(Checkpoint):
    """Syncs the directory only when the checkpoint is new, so a later save can be undone.

    It never loses everything. Once the second save has returned, is the first text still allowed?
    """

    def save(self, text: str) -> None:
        if not self._path.exists():
            return super().save(text)
        self._write(self._draft, text)
        os.replace(self._draft, self._path)


class TripsOverAnOldDraft(Checkpoint):
    """Refuses to write a draft if one is there, as it may be after a crash.

    After a crash it always loads the right text. Then what?
    """

    def save(self, text: str) -> None:
        self._write(self._draft, text, mode="xb")
        os.replace(self._draft, self._path)
        self._sync_the_directory()
