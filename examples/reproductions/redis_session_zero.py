import asyncio
import sys

import redis.asyncio
from openai_agents_session import RedisSession


async def main():
    async with redis.asyncio.from_url(sys.argv[1]) as client:
        session = RedisSession("zero", client)
        await session.add_items([{"role": "user", "content": "a"}])
        assert await session.get_items(limit=0) == [{"role": "user", "content": "a"}]
        await session.clear_session()


asyncio.run(main())
