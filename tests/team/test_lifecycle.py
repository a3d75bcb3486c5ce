"""Async stores, context managers and `destroy()`."""

import asyncio
import re
import time
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from functools import partial

import anyio
import pytest

from memory_properties import atomic_checkpoints, key_scoping, reset, rotating_episodes
from memory_properties.authoring import Suite, stopped_clock
from team.stores import Scoped, Session, adapter, coroutine, judge, named, reference

AsyncStore = adapter(key_scoping, around=coroutine)
SOME = ("reads_back_what_was_put", "survives_reopening", "refuses_an_empty_owner")


async def async_factory(directory):
    await asyncio.sleep(0)
    return AsyncStore(directory)


def generator(directory):
    yield AsyncStore(directory)


async def async_generator(directory):
    yield AsyncStore(directory)


@asynccontextmanager
async def with_a_task_group(directory):
    async with anyio.create_task_group() as group:
        group.start_soon(anyio.sleep_forever)
        yield AsyncStore(directory)
        group.cancel_scope.cancel()


class NeedsARunningLoop(AsyncStore):
    def __init__(self, directory):
        self.loop = asyncio.get_running_loop()
        super().__init__(directory)


class UsesAContextVariable(AsyncStore):
    tenant = ContextVar("tenant")

    async def __aenter__(self):
        self.token = self.tenant.set("ours")
        return self

    async def __aexit__(self, *error):
        self.tenant.reset(self.token)


class RunsItsOwnLoop(AsyncStore):
    def put(self, *args):
        asyncio.run(super().put(*args))


@pytest.mark.parametrize(
    "factory",
    [
        AsyncStore,
        async_factory,
        generator,
        contextmanager(generator),
        async_generator,
        with_a_task_group,
        NeedsARunningLoop,
        UsesAContextVariable,
        RunsItsOwnLoop,
    ],
)
def test_every_form_of_factory_is_accepted(factory):
    report = judge(key_scoping, factory, *SOME)
    assert named(report, "pass") == set(SOME), report


def test_one_loop_serves_the_whole_run():
    loops = set()

    class Store(AsyncStore):
        async def get(self, *args):
            loops.add(asyncio.get_running_loop())
            return await super().get(*args)

    assert judge(key_scoping, Store, *SOME)
    assert len(loops) == 1


def test_check_works_inside_a_running_loop():
    async def main():
        store = adapter(rotating_episodes, around=coroutine)
        return rotating_episodes.check(store, profile="quick")

    assert asyncio.run(main()).verdict == "pass"


@pytest.mark.parametrize("error", [KeyError, SystemExit, asyncio.CancelledError])
def test_whatever_a_coroutine_raises_is_a_counterexample_with_its_line(error):
    class Store(AsyncStore):
        async def get(self, caller, key):
            raise error

    result = judge(key_scoping, Store, SOME[0])[SOME[0]]
    assert result.verdict == "fail"
    assert "raise error" in result.detail


def test_interrupting_a_call_that_hangs_still_closes_the_store():
    closed = []

    def interrupt():
        raise KeyboardInterrupt

    class Store(AsyncStore):
        async def get(self, caller, key):
            asyncio.get_running_loop().call_soon(interrupt)
            await asyncio.sleep(20)
            closed.append("too late")

        async def close(self):
            closed.append("closed")

    with pytest.raises(KeyboardInterrupt):
        judge(key_scoping, Store, SOME[0])
    assert closed == ["closed"]


def test_the_stopped_clock_leaves_the_event_loop_alone():
    class Sleeper(Scoped):
        async def nap(self):
            before = time.monotonic()
            await asyncio.sleep(0.002)
            return time.monotonic() - before

    ours = Suite("naps", key_scoping.ScopedStore)

    @ours.law()
    def wakes_at_the_same_instant(new_store):
        with stopped_clock():
            assert new_store().nap() == 0

    assert ours.check(Sleeper)


def test_an_example_ends_with_destroy_then_close_then_the_end_of_the_with_block():
    events = []

    class Store(AsyncStore):
        async def destroy(self):
            events.append("destroy")

        async def close(self):
            events.append("close")

    def factory(directory):
        events.append("enter")
        yield Store(directory)
        events.append("exit")

    assert judge(key_scoping, factory, "survives_reopening")
    reopening, ending = "enter close exit ", "enter destroy close exit "
    assert re.fullmatch(f"(({reopening})+{ending})+", " ".join([*events, ""]))


def test_every_store_is_destroyed_even_after_a_failure():
    server = {}

    class Store(Session):
        def reset(self):
            raise OSError("no")

        def destroy(self):
            del server[self.prefix]

    assert judge(reset, partial(Store, server), remote=True).verdict == "fail"
    assert server == {}


def test_a_store_that_a_script_left_closed_is_destroyed_too():
    alive = set()

    class Store(reference(atomic_checkpoints)):
        def __init__(self, directory):
            super().__init__(directory)
            self.name = directory.name
            alive.add(self.name)

        def destroy(self):
            alive.remove(self.name)

    assert judge(atomic_checkpoints, Store, "nothing_piles_up")
    assert alive == set()


def test_destroy_may_wipe_the_whole_server():
    """So the store that confirms a refusal is not destroyed in the middle of an example."""
    server = {}

    class Store(Scoped):
        def put(self, caller, key, value):
            if "\0" in key:
                raise KeyError(key)
            super().put(caller, key, value)

        def destroy(self):
            server.clear()

    factory = partial(Store, server=server)
    assert judge(key_scoping, factory, "keys_are_compared_exactly", rejects=(KeyError,))
