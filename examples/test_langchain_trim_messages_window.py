"""Does LangChain's trim_messages give a window that a model can use? Needs langchain-core."""

import os
from copy import deepcopy
from functools import partial

os.environ["LANGSMITH_TRACING"] = "false"

from langchain_core.messages import convert_to_messages, trim_messages

from memory_properties import conversation_window


class Conversation:
    """`trim_messages` stores nothing, so this keeps a list, and says `durable=False` below."""

    def __init__(self, directory, budget, count, **settings):
        self.trim = partial(trim_messages, max_tokens=budget, token_counter=self.total, **settings)
        self.count = count
        self.messages = []
        # Converting back would change how a call's arguments are written, so look them up by id.
        self.originals = {}

    def add(self, message):
        id = str(len(self.messages))
        self.messages += convert_to_messages([{**message, "id": id}])
        self.originals[id] = deepcopy(message)

    def window(self):
        return [deepcopy(self.originals[it.id]) for it in self.trim(self.messages)]

    def total(self, messages):
        return sum(self.count(self.originals[it.id]) for it in messages)


OPTIONS = {"level": "safety", "durable": False}
CUTS_THE_TURN = {"holds_the_whole_latest_turn": "A question that does not fit is dropped."}

TestDefaults = conversation_window.tests(
    Conversation,
    **OPTIONS,
    known_gaps={
        **CUTS_THE_TURN,
        "the_system_message_comes_first": "It needs include_system=True.",
        "no_result_loses_its_call": 'It needs start_on="human".',
    },
)
TestSafeSettings = conversation_window.tests(
    partial(Conversation, include_system=True, start_on="human"),
    **OPTIONS,
    known_gaps={
        **CUTS_THE_TURN,
        "stays_within_its_budget": "Beside an oversize system message, what counts zero stays.",
    },
)
