"""Does Google ADK's SqliteSessionService keep users' state apart? Needs google-adk.

State under a "user:" key belongs to (app, user) and outlives a session. The service has no call
that deletes it, so `forget` is left out.
"""

import os
import sqlite3

os.environ["OTEL_SDK_DISABLED"] = "true"

from google.adk.sessions.sqlite_session_service import SqliteSessionService

from memory_properties import key_scoping


class UserState:
    def __init__(self, directory):
        self.service = SqliteSessionService(str(directory / "sessions.db"))

    async def put(self, caller, key, value):
        state = {f"user:{key}": value}
        await self.service.create_session(app_name=caller.app, user_id=caller.user, state=state)

    async def get(self, caller, key):
        return (await self.state(caller)).get(key)

    async def keys(self, caller):
        return list(await self.state(caller))

    async def state(self, caller):
        return await self.service.get_user_state(app_name=caller.app, user_id=caller.user)

    async def close(self):
        await self.service.close()


GAPS = {"keys_are_compared_exactly": "a key is cut at NUL when state is merged"}
if sqlite3.sqlite_version_info < (3, 45):
    GAPS["any_json_survives"] = "a string is cut at NUL when state is merged"

TestSqliteSessionService = key_scoping.tests(UserState, level="safety", known_gaps=GAPS)
