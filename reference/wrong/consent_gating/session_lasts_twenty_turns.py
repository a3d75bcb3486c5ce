"""Empties the session tier every twenty turns, to keep it small."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "holds_up_with_age"


class ConsentMemory(reference.ConsentMemory):
    _turns = 0

    def end_turn(self) -> None:
        super().end_turn()
        self._turns += 1
        if self._turns % 20 == 0:
            self._session = {}
