"""One file per item, with summarise run as the child of a TaskGroup."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path


async def in_child_task(work: Callable[[], Awaitable[str]]) -> str:
    async def outcome() -> str | Exception:
        try:
            return await work()
        except Exception as error:
            return error  # If raised here, the group would wrap it in an ExceptionGroup.

    async with asyncio.TaskGroup() as group:
        child = group.create_task(outcome())
    result = child.result()
    if isinstance(result, Exception):
        raise result
    return result


class History:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._files = sorted(directory.glob("*.item"), key=lambda file: int(file.stem))
        self._epoch = object()

    def _read(self) -> list[str]:
        return [file.read_bytes().decode() for file in self._files]

    def _drop(self, count: int) -> None:
        for file in self._files[:count]:
            file.unlink()
        del self._files[:count]
        self._epoch = object()

    async def append(self, text: str) -> None:
        number = int(self._files[-1].stem) + 1 if self._files else 0
        file = self._directory / f"{number}.item"
        file.write_bytes(text.encode())
        self._files.append(file)

    async def items(self) -> list[str]:
        return self._read()

    async def reset(self) -> None:
        self._drop(len(self._files))

    async def compact(self, summarise: Callable[[list[str]], Awaitable[str]]) -> bool:
        snapshot, epoch = self._read(), self._epoch
        if not snapshot:
            return False
        count = len(snapshot)
        summary = await in_child_task(lambda: summarise(snapshot))
        if epoch is not self._epoch:
            return False
        self._files[count - 1].write_bytes(summary.encode())
        self._drop(count - 1)
        return True
