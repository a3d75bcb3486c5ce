import asyncio

from google.adk.sessions.sqlite_session_service import SqliteSessionService


async def main():
    service = SqliteSessionService(":memory:")
    await service.create_session(app_name="", user_id="", state={"user:k": "v"})
    assert await service.get_user_state(app_name="", user_id="") == {"k": "v"}
    await service.close()


asyncio.run(main())
