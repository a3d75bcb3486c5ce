import asyncio
import sqlite3

from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver


async def main():
    async with AsyncSqliteSaver.from_conn_string(":memory:") as saver:
        try:
            await saver.adelete_thread("1")
        except sqlite3.OperationalError as error:
            return str(error)


assert asyncio.run(main()) == "no such table: checkpoints"
