"""A bridge to LangGraph's back ends, which have each method twice: `get`, and the async `aget`."""

import asyncio
from abc import abstractmethod
from collections.abc import AsyncIterator, Iterator
from functools import partial
from inspect import isawaitable
from typing import Any, ClassVar

from memory_properties.authoring import Bridge, Opener
from memory_properties.frameworks._releases import Release


class Twins(Bridge):
    """Where one of the two raises `NotImplementedError`, the other is called."""

    RELEASE: ClassVar[Release]
    #: By their plain names.
    METHODS: ClassVar[tuple[str, ...]]

    def connect(self, open_: Opener) -> None:
        self.backend = self.RELEASE.admit(open_(partial(self.factory, self.directory)))
        #: The methods that have turned out to be missing, though their twins are there.
        self.lacking: set[str] = set()
        held = [*getattr(self.backend, "__dict__", {}).values(), getattr(self.backend, "_loop", 0)]
        self._needs_its_loop = any(isinstance(it, asyncio.AbstractEventLoop) for it in held)

    @abstractmethod
    def real(self, argument: object) -> object:
        """What the framework is given in place of a law's argument."""

    @abstractmethod
    def plain(self, answer: object) -> object:
        """What a law is given in place of the framework's answer."""

    def __getattr__(self, name: str) -> Any:
        if name in self.METHODS:
            return partial(self._call, name)
        if name.removeprefix("a") in self.METHODS:
            return partial(self._await, name[1:])
        return super().__getattr__(name)

    def _call(self, name: str, /, *args: object, **kwargs: object) -> object:
        if asyncio._get_running_loop():  # In a race between tasks.
            return self._await(name, *args, **kwargs)
        if self._needs_its_loop:
            return self._call_beside_the_loop(name, *args, **kwargs)
        try:
            return self._make(name, *args, **kwargs)
        except NotImplementedError:
            return self._await_in_place_of(name, *args, **kwargs)

    async def _call_beside_the_loop(self, name: str, /, *args: object, **kwargs: object) -> object:
        """An async back end's plain methods hand their work to its loop, which has to run."""
        try:
            return await asyncio.to_thread(self._make, name, *args, **kwargs)
        except NotImplementedError:
            return await self._await_in_place_of(name, *args, **kwargs)

    async def _await_in_place_of(self, name: str, /, *args: object, **kwargs: object) -> object:
        answer = await self._make_async(name, *args, **kwargs)
        self.lacking.add(name)
        return answer

    async def _await(self, name: str, /, *args: object, **kwargs: object) -> object:
        try:
            return await self._make_async(name, *args, **kwargs)
        except NotImplementedError:
            answer = self._make(name, *args, **kwargs)
            self.lacking.add(f"a{name}")
            return answer

    def _make(self, name: str, /, *args: object, **kwargs: object) -> object:
        answer = self._start(name, *args, **kwargs)
        # A listing is drained at once, since a back end may hold its lock until then.
        return self.plain([*answer] if isinstance(answer, Iterator) else answer)

    async def _make_async(self, name: str, /, *args: object, **kwargs: object) -> object:
        answer = self._start(f"a{name}", *args, **kwargs)
        answer = await answer if isawaitable(answer) else answer
        return self.plain(
            [it async for it in answer] if isinstance(answer, AsyncIterator) else answer
        )

    def _start(self, name: str, /, *args: object, **kwargs: object) -> Any:
        if not hasattr(self.backend, name):  # An optional one, in an older release.
            raise NotImplementedError(name)
        real_kwargs = {key: self.real(it) for key, it in kwargs.items()}
        return getattr(self.backend, name)(*map(self.real, args), **real_kwargs)
