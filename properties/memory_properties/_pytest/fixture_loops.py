"""Which event loop a team's fixture ran in. A pool that was opened there works in no other."""

import asyncio
from collections.abc import Generator
from contextlib import suppress
from inspect import isasyncgenfunction, iscoroutinefunction, unwrap
from typing import Any

import pytest

_NAME = "memory_katas_fixture_loops"


class FixtureLoops:
    """A plugin that is there only while some class takes its factory from a fixture."""

    def __init__(self) -> None:
        self.loops: dict[str, asyncio.AbstractEventLoop | None] = {}

    @classmethod
    def install(cls, config: pytest.Config) -> None:
        if not config.pluginmanager.has_plugin(_NAME):
            config.pluginmanager.register(cls(), _NAME)

    # First, because pytest-asyncio and anyio swap an async fixture for a plain one while it runs.
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_fixture_setup(
        self, fixturedef: "pytest.FixtureDef[Any]"
    ) -> Generator[None, Any, Any]:
        function = unwrap(fixturedef.func)  # Older pytest-asyncio has swapped it for good.
        is_async = iscoroutinefunction(function) or isasyncgenfunction(function)
        value = yield
        loop = next(filter(None, map(self.loops.get, fixturedef.argnames)), None)
        if is_async:
            with suppress(RuntimeError):  # Under trio there is none.
                loop = asyncio.get_event_loop()
        self.loops[fixturedef.argname] = loop
        return value


def loop_of(config: pytest.Config, fixture: str | None) -> asyncio.AbstractEventLoop | None:
    """The loop of `fixture`, or of an async fixture that it uses."""
    plugin: FixtureLoops | None = config.pluginmanager.get_plugin(_NAME)
    loop = plugin.loops.get(fixture) if plugin and fixture else None
    return None if loop is None or loop.is_closed() else loop
