"""Kata 4: build a clean copy of the record first. Only that copy ever reaches a file."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

EMAIL = r"[A-Za-z0-9._+-]+@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}"
# Without this look-behind, a long word with no "@" is scanned to its end from each of its letters,
# in quadratic time. The "+" takes in an address that starts where another ends: "a@b.co+c@d.com".
EMAILS = rf"(?<![A-Za-z0-9._+-])(?:{EMAIL})+"
# The look-behind spares "task-list-for-the-next-quarter", which has "sk-" in the middle.
KEY = r"(?<![A-Za-z0-9_-])sk-[A-Za-z0-9_-]{20,}"
# Addresses come first, so that one which starts like a key is masked together with its domain.
SECRET = re.compile(f"{EMAILS}|{KEY}")


class Notebook:
    def __init__(self, directory: Path, keep: Collection[str], refuse: Collection[str]) -> None:
        self._path = directory / "records.jsonl"
        # Copies, so that the policy cannot change behind our back.
        self._keep = frozenset(keep)
        self._refuse = frozenset(name.lower() for name in refuse)

    def save(self, record: dict[str, Any]) -> None:
        # No log line, draft or attribute sees `record`: cleaning up afterwards is too late.
        self._append(self._clean(self._select(record)))

    def records(self) -> list[dict[str, Any]]:
        try:
            return [json.loads(line) for line in self._path.read_bytes().splitlines()]
        except FileNotFoundError:  # Not exists(), which can take a disk error for no file.
            return []

    def _select(self, record: dict[str, Any]) -> dict[str, Any]:
        # Listing what to keep also stops the field that someone adds next year.
        return {name: value for name, value in record.items() if name in self._keep}

    def _clean(self, value: Any) -> Any:
        # New dicts and lists all the way down: the caller's record is not ours to change.
        if isinstance(value, dict):
            return {
                name: self._clean(item) for name, item in value.items() if not self._refuses(name)
            }
        if isinstance(value, list):
            return [self._clean(item) for item in value]
        if isinstance(value, str):
            return self._clean_text(value)
        return value

    def _refuses(self, name: str) -> bool:
        return name.lower() in self._refuse

    def _clean_text(self, text: str) -> str:
        # Mask, then cut. Half an address no longer matches the pattern, and would be stored.
        return SECRET.sub(self._mask, text)[:60]

    def _mask(self, found: re.Match[str]) -> str:
        return "[refused]" * (found[0].count("@") or 1)  # Once for each address, or for a key.

    def _append(self, record: dict[str, Any]) -> None:
        # json.dumps escapes every kind of line break, so one line is always one record.
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
