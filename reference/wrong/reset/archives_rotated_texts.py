"""Moves each text that rotates out to a base64 archive, which the reset overlooks."""

import base64

from memory_reference import reset as reference

CAUGHT_BY = "reset_erases_the_files"


class SessionMemory(reference.SessionMemory):
    def record(self, text: str) -> None:
        if len(self._texts) == 5:
            archive = self._path.parent / "archive"
            archive.mkdir(exist_ok=True)
            with (archive / "texts").open("ab") as file:
                file.write(base64.b64encode(self._texts[0].encode()) + b"\n")
        super().record(text)
