import asyncio
from tempfile import TemporaryDirectory

from google.adk.events import Event
from google.adk.sessions import DatabaseSessionService


async def main(folder):
    async with DatabaseSessionService(f"sqlite+aiosqlite:///{folder}/sessions.db") as service:
        session = await service.create_session(app_name="app", user_id="ann", session_id="s")
        for id in ("b", "a"):
            await service.append_event(session, Event(id=id, author="user", timestamp=2e9))
        session = await service.get_session(app_name="app", user_id="ann", session_id="s")
        assert [event.id for event in session.events] == ["a", "b"]


with TemporaryDirectory() as folder:
    asyncio.run(main(folder))
