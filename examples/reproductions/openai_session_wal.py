import asyncio
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from agents import SQLiteSession

with TemporaryDirectory() as folder, closing(SQLiteSession("1", f"{folder}/s.db")) as session:
    with asyncio.Runner() as runner:
        runner.run(session.add_items([{"role": "user", "content": "my secret"}]))
        runner.run(session.clear_session())
    assert b"my secret" in Path(folder, "s.db-wal").read_bytes()
