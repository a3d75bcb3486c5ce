from langchain_core.messages import (
    AIMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    trim_messages,
)

call = AIMessage("", tool_calls=[{"id": "c1", "name": "weather", "args": {}}])
turn = [HumanMessage("Rain?"), call, ToolMessage("rain", tool_call_id="c1"), AIMessage("Yes.")]
messages = [SystemMessage("Be brief."), *turn, HumanMessage("Thanks.")]
window = trim_messages(messages, max_tokens=3, token_counter=len)
assert [it.type for it in window] == ["tool", "ai", "human"]
