"""Does the OpenAI Agents SDK's compaction undo what happens meanwhile? Needs openai-agents.

In 0.20.0 it did: https://github.com/openai/openai-agents-python/issues/4679. A message that came
while the model was writing its summary was lost, and a cleared conversation came back.
`nox -s race` runs these tests on that release too.
"""

import asyncio
import os
from contextlib import closing
from types import SimpleNamespace

os.environ["OPENAI_AGENTS_DISABLE_TRACING"] = "1"

from agents import OpenAIResponsesCompactionSession, SQLiteSession

from memory_properties.races import Race, call, race_test


def said(text):
    return [{"role": "assistant", "content": text}]


def texts(items):
    return [item["content"] for item in items]


async def compact(model, input):
    """Stands in for the API. Its summary shows what it was made from."""
    await asyncio.sleep(0)  # A task can be paused only where it is really suspended.
    return SimpleNamespace(output=said(f"summary of {texts(input)}"))


def conversation(directory):
    client = SimpleNamespace(responses=SimpleNamespace(compact=compact))
    with closing(SQLiteSession("ann", directory / "session.db")) as stored:
        yield OpenAIResponsesCompactionSession("ann", stored, client=client)


def race_a_compaction_with(other):
    race = Race(
        call.run_compaction({"force": True}),
        other,
        before=call.add_items(said("old")),
        after=call.get_items().then(texts),
        both_ways=False,  # The compaction is the one to be interrupted.
    )
    return race_test(conversation, race, concurrency="tasks")


def test_a_message_that_comes_meanwhile_is_kept():
    race_a_compaction_with(call.add_items(said("new")))


def test_a_conversation_that_is_cleared_meanwhile_stays_empty():
    race_a_compaction_with(call.clear_session())
