import sys

import psycopg
from psycopg.types.json import Jsonb

with psycopg.connect(sys.argv[1]) as connection:
    (number,) = connection.execute("SELECT %s", [Jsonb(1e16)]).fetchone()
    assert type(number) is int
