"""Can two writers to PostgreSQL lose an update? Needs psycopg[binary,pool], and conftest.py.

A transaction is not enough: at READ COMMITTED, the default, a plain SELECT locks no row.
"""

from functools import partial

import psycopg
import pytest
from psycopg_pool import ConnectionPool

from memory_properties.races import Race, RaceFailure, call, race_test


class Notes:
    select = "SELECT notes FROM notes WHERE owner = %s"

    def __init__(self, url, directory):
        # Each process needs a pool of its own, and each thread a connection.
        self.pool, self.owner = ConnectionPool(url, min_size=2, open=True), directory.name
        self.pool.wait()

    def create(self):
        with self.pool.connection() as connection:
            connection.execute("INSERT INTO notes VALUES (%s, '')", [self.owner])

    def read(self):
        with self.pool.connection() as connection:
            return connection.execute(self.select, [self.owner]).fetchone()[0]

    def add(self, note):
        with self.pool.connection() as connection:  # One transaction.
            (notes,) = connection.execute(self.select, [self.owner]).fetchone()
            update = "UPDATE notes SET notes = %s WHERE owner = %s"
            connection.execute(update, [notes + note, self.owner])

    def close(self):
        self.pool.close()


class LockedNotes(Notes):
    select = f"{Notes.select} FOR UPDATE"


@pytest.fixture(scope="module")
def url(postgres_url):
    with psycopg.connect(postgres_url) as connection:
        connection.execute("CREATE TABLE notes (owner text PRIMARY KEY, notes text)")
    return postgres_url


def add_two_notes(factory, concurrency):
    # A client takes hundreds of steps a query, and one pause is enough to lose an update.
    race = Race(
        call.add("a"), call.add("b"), before=call.create(), after=call.read(), preemptions=1
    )
    return race_test(factory, race, concurrency=concurrency)


@pytest.mark.parametrize("concurrency", ["threads", "processes"])
def test_select_then_update_loses_a_note(url, concurrency):
    with pytest.raises(RaceFailure, match=r'expected "ab" or "ba"\s+got +"[ab]"'):
        add_two_notes(partial(Notes, url), concurrency)


@pytest.mark.parametrize("concurrency", ["threads", "processes"])
def test_for_update_keeps_both(url, concurrency):
    add_two_notes(partial(LockedNotes, url), concurrency)
