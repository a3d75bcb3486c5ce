"""Do Redis keys expire on time, by the server's clock? Needs redis, and conftest.py.

Redis removes expired keys by itself, so `purge` is left out.
"""

import time
from functools import partial

import pytest
import redis

from memory_properties import retention_expiry


class Memories:
    def __init__(self, client, directory, clock):
        self.client, self.prefix = client, f"{directory.name}:"

    def put(self, key, value, ttl):
        self.client.set(self.prefix + key, value, px=int(ttl * 1000))

    def get(self, key):
        return self.client.get(self.prefix + key)

    def keys(self):
        return [name.removeprefix(self.prefix) for name in self.client.keys(self.prefix + "*")]

    def advance(self, seconds):
        """Move every deadline closer, but leave a millisecond: Redis has to do the expiring."""
        for name in self.client.keys(self.prefix + "*"):
            if (left := self.client.pttl(name)) > 0:
                self.client.pexpire(name, max(1, left - int(seconds * 1000)))
        time.sleep(0.003)


@pytest.fixture
def memories(redis_url):
    with redis.Redis.from_url(redis_url, decode_responses=True) as client:
        yield partial(Memories, client)


TestRedis = retention_expiry.tests(
    fixture="memories",
    level="safety",
    remote=True,
    clock_slack=30,
    rejects=(redis.ResponseError, OverflowError),  # A ttl of zero or less, and an infinite one.
)
