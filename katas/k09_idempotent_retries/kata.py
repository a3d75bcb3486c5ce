"""Kata 9: retry a tool call without repeating its effect. The task is in README.md."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any


class CallJournal:
    def __init__(self, directory: Path) -> None:
        self.path = directory / "calls.json"

    def call(
        self,
        call_id: str,
        args: dict[str, Any],
        execute: Callable[[str, dict[str, Any]], Any],
        lookup: Callable[[str], Any] | None = None,
    ) -> Any:
        """Give the result of `execute(call_id, args)`, whose effect must not happen twice.

        `lookup(call_id)` gives the result if the tool ran that call, and raises KeyError if not.
        """
        try:
            results = json.loads(self.path.read_text(encoding="utf-8"))
        except FileNotFoundError:
            results = {}
        if call_id not in results:
            results[call_id] = execute(call_id, args)
            self.path.write_text(json.dumps(results), encoding="utf-8")
        return results[call_id]
