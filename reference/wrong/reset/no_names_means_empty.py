"""Scrubs its journal only if the reset removed a name, though texts are in the journal too."""

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        super().record(text)
        with self._path.with_suffix(".journal").open("a", encoding="utf-8") as file:
            file.write(text)

    def reset(self) -> None:
        if self._values:
            self._path.with_suffix(".journal").unlink(missing_ok=True)
        super().reset()
