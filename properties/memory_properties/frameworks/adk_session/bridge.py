"""A `BaseSessionService`, whose sessions and events are dicts to the laws.

As a runner does, it appends to the `Session` object that it was last given for that session.
"""

import time
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from memory_properties.authoring import Bridge, Opener, copied, show_call
from memory_properties.frameworks._releases import Release

RELEASE = Release(
    *("google-adk", "2.17.1", "adk"),
    *("google.adk.sessions.base_session_service", "BaseSessionService"),
    methods={
        "create_session": "app_name user_id session_id state",
        "get_session": "app_name user_id session_id config",
        "list_sessions": "app_name user_id",
        "delete_session": "app_name user_id session_id",
        "append_event": "session event",
    },
)
#: The fields of an event that a law need not give.
DEFAULTS = {"author": "user", "invocation_id": "run"}


class Where(NamedTuple):
    """Stands for a `Session` object."""

    app_name: str
    user_id: str
    session_id: str

    def __repr__(self) -> str:
        return show_call("session", self, {})


class OldCopy(Where):
    """Stands for the object that `keep_a_copy` has read."""

    def __repr__(self) -> str:
        return show_call("old_copy", self, {})


class Moment(float):
    """An event's timestamp. The number differs in each run, so a transcript shows its name."""

    name = "now"

    def __repr__(self) -> str:
        return self.name


def next_moment() -> Moment:
    """The present, in whole milliseconds, and later than anything that has happened so far."""
    moment = Moment((int(time.time() * 1000) + 1) / 1000)
    while time.time() <= moment:
        time.sleep(0.0002)
    return moment


class Service(Bridge):
    def connect(self, open_: Opener) -> None:
        self.backend = RELEASE.admit(open_(partial(self.factory, self.directory)))
        self._held: dict[Where, Any] = {}
        self._old: Any = None

    async def create_session(self, **named: Any) -> object:
        next_moment()
        session = await self.backend.create_session(**named)
        self._held[Where(session.app_name, session.user_id, session.id)] = session
        return copied(_plain(session))

    async def get_session(self, config: dict[str, Any] | None = None, **where: str) -> object:
        how = {"config": import_module(RELEASE.module).GetSessionConfig(**config)} if config else {}
        session = await self.backend.get_session(**where, **how)
        return session and _plain(session)

    async def list_sessions(self, **named: str) -> object:
        return [*map(_plain, (await self.backend.list_sessions(**named)).sessions)]

    async def delete_session(self, **where: str) -> None:
        await self.backend.delete_session(**where)
        self._held.pop(Where(**where), None)

    async def get_user_state(self, **named: str) -> object:
        if not hasattr(self.backend, "get_user_state"):  # In an older release.
            raise NotImplementedError
        return await self.backend.get_user_state(**named)

    async def keep_a_copy(self, where: Where) -> None:
        self._old = await self.backend.get_session(**where._asdict())

    async def append_event(self, where: Where, event: dict[str, Any]) -> object:
        """It gives what the `Session` object then holds."""
        session = await self._session(where)
        await self.backend.append_event(session, _real(event))
        return await self._flushed(session)

    async def append_events(self, where: Where, events: list[dict[str, Any]]) -> object:
        if not hasattr(self.backend, "append_events"):
            raise NotImplementedError
        session = await self._session(where)
        await self.backend.append_events(session, [*map(_real, events)])
        return await self._flushed(session)

    async def _session(self, where: Where) -> Any:
        if isinstance(where, OldCopy):
            self._held.pop(where, None)  # That is now the one which is out of date.
            return self._old
        if where not in self._held:
            self._held[where] = await self.backend.get_session(**where._asdict())
        return self._held[where]

    async def _flushed(self, session: Any) -> object:
        """A service may buffer its events until then."""
        if hasattr(self.backend, "flush"):
            await self.backend.flush()
        return {"state": copied(session.state), "last": [it.id for it in session.events[-3:]]}


def _real(event: dict[str, Any]) -> object:
    timestamp = float(event.get("timestamp") or next_moment())
    fields = {**DEFAULTS, **event, "timestamp": timestamp}
    return import_module("google.adk.events").Event.model_validate(fields)


def _plain(session: Any) -> dict[str, object]:
    return {
        "session": Where(session.app_name, session.user_id, session.id),
        "state": session.state,
        "events": [
            it.model_dump(exclude_defaults=True, exclude_none=True) for it in session.events
        ],
        "last_update_time": session.last_update_time,
    }
