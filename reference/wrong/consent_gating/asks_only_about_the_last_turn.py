"""Overlooks the preferences of earlier turns."""

from memory_reference import consent_gating as reference

CAUGHT_BY = "asks_once_about_each_preference"


class ConsentMemory(reference.ConsentMemory):
    def end_session(self) -> None:
        self._session = {key: self._session[key] for key in self._working}
        super().end_session()
