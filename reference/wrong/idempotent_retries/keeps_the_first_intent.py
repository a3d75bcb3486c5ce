"""Runs a call that never happened with its new arguments, and still remembers the old ones."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup

CAUGHT_BY = "changed_arguments_are_refused"


class CallJournal(reference.CallJournal):
    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        record = self._read(call_id)
        if record is not None and "result" not in record and lookup is not None:
            try:
                lookup(call_id)
            except KeyError:
                result = execute(call_id, args)
                self._write(call_id, {"args": self._fingerprint(args), "result": result})
                return result
        return super().call(call_id, args, execute, lookup)
