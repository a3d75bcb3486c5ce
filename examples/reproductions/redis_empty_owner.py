import sys

import redis

with redis.Redis.from_url(sys.argv[1]) as client:
    client.hset('["app", ""]', "k", "v")
    assert client.hget('["app", ""]', "k") == b"v"
