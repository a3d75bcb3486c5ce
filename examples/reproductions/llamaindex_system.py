import asyncio

from llama_index.core.llms import ChatMessage
from llama_index.core.memory import Memory


async def main():
    memory = Memory.from_defaults(token_limit=20, tokenizer_fn=str.split)
    await memory.aput(ChatMessage(role="system", content="Be brief."))
    for role in ["user", "assistant"] * 10:
        await memory.aput(ChatMessage(role=role, content="a few words"))
    assert "system" not in [it.role for it in await memory.aget()]


asyncio.run(main())
