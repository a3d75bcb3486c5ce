import sys

import psycopg

with psycopg.connect(sys.argv[1]) as connection:
    connection.execute("CREATE TEMP TABLE owners (app text, usr text, PRIMARY KEY (app, usr))")
    assert connection.execute("INSERT INTO owners VALUES ('', '')").rowcount == 1
