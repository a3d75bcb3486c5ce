"""Updates a key's value but not its kind, so a remark is offered as a preference."""

from memory_reference import consent_gating as reference
from memory_reference.consent_gating import Kind

CAUGHT_BY = "the_latest_statement_decides"


class ConsentMemory(reference.ConsentMemory):
    def hear(self, key: str, value: str, kind: Kind) -> None:
        super().hear(key, value, self._session.get(key, (value, kind))[1])
