"""Acts on a record that a killed process never synced, and a power loss then takes back."""

from memory_reference import idempotent_retries as reference

CAUGHT_BY = "effects_happen_at_most_once"


class CallJournal(reference.CallJournal):
    def _recover(self) -> None:
        pass
