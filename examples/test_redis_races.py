"""Can two writers to Redis lose an update? Needs redis, and conftest.py.

Each command is atomic, and a pair of them is not. The race is in the code that sends them.
"""

from functools import partial

import pytest
import redis

from memory_properties.races import Race, RaceFailure, call, race_test


class Notes:
    def __init__(self, url, directory):
        # Each process needs a connection of its own, so it is opened here and not in a fixture.
        self.client, self.key = redis.Redis.from_url(url, decode_responses=True), directory.name
        self.client.ping()  # Or connecting would be most of the race.

    def read(self):
        return self.client.get(self.key) or ""

    def add(self, note):
        self.client.set(self.key, self.read() + note)

    def close(self):
        self.client.close()


class WatchedNotes(Notes):
    def add(self, note):
        def attempt(pipeline):
            notes = pipeline.get(self.key) or ""
            pipeline.multi()
            pipeline.set(self.key, notes + note)

        self.client.transaction(attempt, self.key)  # WATCH, and try again if the key has changed.


def add_two_notes(factory, concurrency):
    # A client takes hundreds of steps a command, and one pause is enough to lose an update.
    race = Race(call.add("a"), call.add("b"), after=call.read(), preemptions=1)
    return race_test(factory, race, concurrency=concurrency)


@pytest.mark.parametrize("concurrency", ["threads", "processes"])
def test_get_then_set_loses_a_note(redis_url, concurrency):
    with pytest.raises(RaceFailure, match=r'expected "ab" or "ba"\s+got +"[ab]"'):
        add_two_notes(partial(Notes, redis_url), concurrency)


@pytest.mark.parametrize("concurrency", ["threads", "processes"])
def test_watch_and_multi_keep_both(redis_url, concurrency):
    add_two_notes(partial(WatchedNotes, redis_url), concurrency)
