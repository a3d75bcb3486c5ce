"""Small stores of the kinds that teams have, and a cheap way to judge them."""

import asyncio
import json
from dataclasses import replace
from importlib import import_module

from memory_properties._base.profiles import Profile

TINY = Profile("tiny", machine_runs=6, machine_steps=10, examples=3, crash_states=200, walks=8)


def judge(kata, factory, *names, seed=1, examples=3, **options):
    """Like `kata.check`, for the named properties or all, with few generated examples."""
    suite = kata.suite
    with suite.running(factory, replace(suite.options(options), seed=seed)) as run:
        run.context.profile = replace(TINY, examples=examples)
        laws = {**suite.laws, **{law.name: law for law in run.laws}}
        for law in [laws[name] for name in names] or run.laws:
            run.judge(law)
        return run.report()


def named(report, verdict):
    return {result.name for result in report.properties if result.verdict == verdict}


def reference(kata):
    return getattr(import_module(f"memory_reference.{kata.suite.name}"), kata.suite.entry)


def methods(kata):
    return [name for name in vars(kata.suite.protocol) if not name.startswith("_")]


def adapter(kata, *, without=(), around=lambda call: call):
    """A class that passes each method on to the kata's reference, through `around`."""

    def __init__(self, *args):
        self.inner = reference(kata)(*args)

    def forward(name):
        return around(lambda self, *args: getattr(self.inner, name)(*args))

    body = {name: forward(name) for name in methods(kata) if name not in without}
    return type("Adapter", (), {"__init__": __init__, **body})


def coroutine(call):
    async def method(*args):
        await asyncio.sleep(0)
        return call(*args)

    return method


class Scoped:
    """A right kata 6 store in a dict. Instances on one `server` are kept apart by a prefix."""

    def __init__(self, directory, server=None):
        self.server = {} if server is None else server
        self.prefix = directory.name

    def entries(self, caller):
        if not (caller.app and caller.user):
            raise ValueError("no owner")
        return self.server.setdefault(self.owner(caller), {})

    def owner(self, caller):
        return self.prefix, caller.app, caller.user

    def put(self, caller, key, value):
        self.entries(caller)[key] = json.dumps(value)

    def get(self, caller, key):
        return json.loads(self.entries(caller).get(key, "null"))

    def keys(self, caller):
        return list(self.entries(caller))

    def forget(self, caller):
        self.entries(caller).clear()


class Session:
    """A right kata 3 store on a server that it shares with every other example."""

    def __init__(self, server, directory):
        self.server, self.prefix = server, directory.name
        self.data = server.setdefault(self.prefix, {"values": {}, "texts": []})

    def set(self, name, value):
        self.data["values"][name] = value

    def get(self, name):
        return self.data["values"].get(name)

    def record(self, text):
        self.data["texts"].append(text)

    def recent(self):
        return self.data["texts"][-5:]

    def reset(self):
        self.data.update(values={}, texts=[])

    def raw_bytes(self):
        return json.dumps(self.server).encode()
