"""Does one Redis hash for each owner keep users apart? Needs redis, and conftest.py.

Redis knows nothing of owners, so the layout of its keys is under test. Put yours in `hash_of`.
"""

import json
from functools import partial

import pytest
import redis

from memory_properties import key_scoping


class Memories:
    def __init__(self, client, directory):
        self.client, self.prefix = client, directory.name

    def hash_of(self, caller):
        # f"{app}:{user}" would give ("a:b", "c") and ("a", "b:c") the same hash.
        return json.dumps([self.prefix, caller.app, caller.user])

    def put(self, caller, key, value):
        self.client.hset(self.hash_of(caller), key, json.dumps(value))

    def get(self, caller, key):
        return json.loads(self.client.hget(self.hash_of(caller), key) or "null")

    def keys(self, caller):
        return self.client.hkeys(self.hash_of(caller))

    def forget(self, caller):
        self.client.delete(self.hash_of(caller))


@pytest.fixture
def memories(redis_url):
    with redis.Redis.from_url(redis_url, decode_responses=True) as client:
        yield partial(Memories, client)


TestRedis = key_scoping.tests(fixture="memories", level="safety", remote=True)
