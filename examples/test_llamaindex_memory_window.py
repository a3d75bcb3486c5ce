"""Does LlamaIndex's Memory give a window that a model can use? Needs llama-index-core."""

from llama_index.core.llms import ChatMessage
from llama_index.core.memory import Memory
from sqlalchemy.ext.asyncio import create_async_engine

from memory_properties import conversation_window


def as_dict(message):
    return {"role": message.role.value, "content": message.content, **message.additional_kwargs}


class Conversation:
    def __init__(self, directory, budget, count):
        class Counted(Memory):
            """The public `tokenizer_fn` is given pieces of text, and `count` takes a message."""

            def _estimate_token_count(self, message):
                return count(as_dict(message))

        self.engine = create_async_engine(f"sqlite+aiosqlite:///{directory / 'memory.db'}")
        self.memory = Counted.from_defaults(
            session_id="1",
            async_engine=self.engine,
            token_limit=budget,
            tokenizer_fn=str.split,  # Unused, but the default loads a model's vocabulary.
            # By default it leaves room for long-term memory, and drops more than it has to.
            chat_history_token_ratio=1.0,
            token_flush_size=1,
        )

    async def add(self, message):
        others = {name: it for name, it in message.items() if name not in ("role", "content")}
        await self.memory.aput(
            ChatMessage(role=message["role"], content=message["content"], additional_kwargs=others)
        )

    async def window(self):
        return [as_dict(it) for it in await self.memory.aget()]

    async def close(self):
        await self.engine.dispose()


GAPS = {"the_system_message_comes_first": "It leaves the queue like any old message."}

TestMemory = conversation_window.tests(Conversation, level="safety", known_gaps=GAPS)
