"""Like the reference, but a call that never happened may be run with other arguments."""

from typing import Any

from memory_reference import idempotent_retries as reference
from memory_reference.idempotent_retries import Execute, Lookup


class CallJournal(reference.CallJournal):
    def call(
        self, call_id: str, args: dict[str, Any], execute: Execute, lookup: Lookup | None = None
    ) -> Any:
        record = self._read(call_id)
        if record is not None and "result" not in record and lookup is not None:
            try:
                lookup(call_id)
            except KeyError:
                self._write(call_id, {"args": self._fingerprint(args)})
                result = execute(call_id, args)
                self._write(call_id, {"args": self._fingerprint(args), "result": result})
                return result
        return super().call(call_id, args, execute, lookup)
