"""Does a memory that mem0 has deleted stay deleted, beside an update? Needs mem0ai.

`AsyncMemory.update` reads the memory and then upserts it, so a delete in between is undone, though
both calls report success. Its docstrings do not say that calls may overlap.
"""

import asyncio
import os
import tempfile
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

os.environ["MEM0_TELEMETRY"] = "False"
os.environ["MEM0_DIR"] = (HOME := tempfile.TemporaryDirectory()).name  # Not ~/.mem0.

import pytest
from mem0 import AsyncMemory

from memory_properties.races import Race, RaceFailure, call, race_test

NO_MODEL = {"provider": "openai", "config": {"api_key": "unused"}}


@contextmanager
def memories(directory):
    vectors = {"path": str(directory / "vectors"), "embedding_model_dims": 1}
    memory = AsyncMemory.from_config(
        {
            "vector_store": {"provider": "qdrant", "config": vectors},
            "history_db_path": str(directory / "history.db"),
            "embedder": NO_MODEL,
            "llm": NO_MODEL,
        }
    )
    # Neither client is ever called: `infer=False` stores the text as it is.
    memory.llm = None
    memory.embedding_model = SimpleNamespace(embed=lambda *_, **__: [1.0])
    with closing(memory.vector_store.client), closing(memory):
        yield memory


def first_id(answer):
    return answer["results"][0]["id"]


def texts(answer):
    return [it["memory"] for it in answer["results"]]


def test_an_update_brings_a_deleted_memory_back():
    added = call.add("likes tea", user_id="ann", infer=False).then(first_id)
    race = Race(
        call.update(added, "likes coffee"),
        call.delete(added),
        before=added,
        after=call.search("likes", filters={"user_id": "ann"}).then(texts),
    )
    with pytest.raises(RaceFailure, match=r'expected \[\]\s+got +\["likes coffee"\]'):
        race_test(memories, race, concurrency="tasks")


def test_the_same_without_the_checker(tmp_path):
    async def delete_during_a_slow_update(memory):
        write, writing, deleted = memory.vector_store.update, threading.Event(), threading.Event()

        def slow_write(**arguments):
            writing.set()
            assert deleted.wait(10)
            write(**arguments)

        memory.vector_store.update = slow_write
        id = first_id(await memory.add("likes tea", user_id="ann", infer=False))
        update = asyncio.create_task(memory.update(id, "likes coffee"))
        assert await asyncio.to_thread(writing.wait, 10)
        await memory.delete(id)
        deleted.set()
        await update
        return texts(await memory.search("likes", filters={"user_id": "ann"}))

    with memories(tmp_path) as memory:
        assert asyncio.run(delete_during_a_slow_update(memory)) == ["likes coffee"]
