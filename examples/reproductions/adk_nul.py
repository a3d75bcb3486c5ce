import asyncio
import sqlite3

from google.adk.sessions.sqlite_session_service import SqliteSessionService


async def main():
    service = SqliteSessionService(":memory:")
    for state in ({"user:first": 1}, {"user:a\0b": "c\0d"}):
        await service.create_session(app_name="app", user_id="ann", state=state)
    state = await service.get_user_state(app_name="app", user_id="ann")
    assert state["a"] == ("c" if sqlite3.sqlite_version_info < (3, 45) else "c\0d")
    await service.close()


asyncio.run(main())
