from functools import partial

from langchain_core.messages import HumanMessage, SystemMessage, trim_messages


def words(messages):
    return sum(len(it.content.split()) for it in messages)


trim = partial(trim_messages, token_counter=words, include_system=True, start_on="human")
prompt, question, blank = SystemMessage("Be brief."), HumanMessage("Any rain?"), HumanMessage("")
assert trim([prompt, question], max_tokens=3) == [prompt]
assert trim([prompt, blank, blank], max_tokens=1) == [prompt, blank, blank]
assert trim([question], max_tokens=-1) == []
