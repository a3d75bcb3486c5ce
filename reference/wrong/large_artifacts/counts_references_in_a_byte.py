"""Counts the names of each content in a signed byte, so one with 128 looks unused."""

from collections import Counter

from memory_reference import large_artifacts as reference

CAUGHT_BY = "holds_up_with_age"


class Workspace(reference.Workspace):
    def _sweep(self, files: dict[str, str]) -> None:
        counts = Counter(files.values())
        super()._sweep({name: file for name, file in files.items() if counts[file] % 256 < 128})
