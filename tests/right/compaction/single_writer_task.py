"""One task takes changes from a queue, saves each, and then publishes the new state."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class State:
    items: tuple[str, ...]
    generation: int


Change = Callable[[State], State | None]


class History:
    def __init__(self, directory: Path) -> None:
        self._path = directory / "history.json"
        stored = json.loads(self._path.read_text()) if self._path.exists() else []
        self._state = State(tuple(stored), 0)
        self._queue: asyncio.Queue[tuple[Change, asyncio.Future[bool]] | None] = asyncio.Queue()
        self._writer: asyncio.Task[None] | None = None

    async def _serve(self) -> None:
        while job := await self._queue.get():
            change, reply = job
            try:
                state = change(self._state)
                if state is not None:
                    await asyncio.to_thread(self._path.write_text, json.dumps(state.items))
                    self._state = state
            except Exception as error:
                reply.set_exception(error)
            else:
                reply.set_result(state is not None)

    async def _submit(self, change: Change) -> bool:
        if self._writer is None:
            self._writer = asyncio.create_task(self._serve())
        reply: asyncio.Future[bool] = asyncio.Future()
        self._queue.put_nowait((change, reply))
        return await asyncio.shield(reply)

    async def append(self, text: str) -> None:
        await self._submit(lambda state: State((*state.items, text), state.generation))

    async def items(self) -> list[str]:
        return list(self._state.items)

    async def reset(self) -> None:
        await self._submit(lambda state: State((), state.generation + 1))

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot = self._state
        if not snapshot.items:
            return False
        summary = await summarise(list(snapshot.items))

        def commit(state: State) -> State | None:
            if state.generation != snapshot.generation:
                return None
            return State((summary, *state.items[len(snapshot.items) :]), state.generation + 1)

        return await self._submit(commit)

    async def close(self) -> None:
        if self._writer is not None:
            self._queue.put_nowait(None)
            await self._writer
            self._writer = None
