"""Archives its file after every tenth change, and `withdraw` does not look in the archive."""

import shutil

from memory_reference import consent_gating as reference

CAUGHT_BY = "holds_up_with_age"


class ConsentMemory(reference.ConsentMemory):
    _saves = 0

    def _save(self) -> None:
        super()._save()
        self._saves += 1
        if self._saves % 10 == 0:
            shutil.copy(self._path, self._path.with_suffix(".old"))
