"""Masks word by word, stages each clean record in a temporary file, and logs only field names."""

import gzip
import json
import logging
import os
import re
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Any

WORD = re.compile(r"[A-Za-z0-9._+@-]+")
ADDRESS = re.compile(r"[^@]+@([A-Za-z0-9-]+\.)+[A-Za-z]{2,}")
API_KEY = re.compile(r"sk-[A-Za-z0-9_-]{20,}")


def mask(word: re.Match[str]) -> str:
    return "[refused]" if ADDRESS.fullmatch(word[0]) or API_KEY.fullmatch(word[0]) else word[0]


class Notebook:
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        self.directory = directory
        self.keep = set(keep)
        # bytes.lower() changes ASCII letters only.
        self.refuse = {name.encode().lower() for name in refuse}

    def save(self, record: dict[str, Any]) -> None:
        logging.getLogger("notebook").debug("offered the fields %s", sorted(record))
        clean = self.filtered({name: record[name] for name in self.keep & record.keys()})
        with tempfile.NamedTemporaryFile(dir=self.directory, delete=False) as draft:
            draft.write(gzip.compress(json.dumps(clean).encode()))
        os.replace(draft.name, self.directory / f"{len(self.files()):09}.gz")

    def records(self) -> list[dict[str, Any]]:
        return [json.loads(gzip.decompress(path.read_bytes())) for path in self.files()]

    def files(self) -> list[Path]:
        return sorted(self.directory.glob("*.gz"))

    def filtered(self, value: Any) -> Any:
        match value:
            case str():
                return WORD.sub(mask, value)[:60]
            case list():
                return [self.filtered(item) for item in value]
            case dict():
                names = [name for name in value if name.encode().lower() not in self.refuse]
                return {name: self.filtered(value[name]) for name in names}
        return value
