"""A store as it lies in Redis, with the views and archive markers that a backup leaves out.

It is kept as the commands that make it, since one version of Redis cannot read every other's dump.
"""

import gzip
from itertools import chain

import msgpack


def _commands(redis, key):
    match redis.type(key):
        case b"string":
            return [["SET", key, redis.get(key)]]
        case b"hash":
            return [["HSET", key, *field] for field in redis.hgetall(key).items()]
        case b"set":
            return [["SADD", key, *redis.smembers(key)]]
        case b"zset":
            members = redis.zrange(key, 0, -1, withscores=True)
            return [["ZADD", key, score, member] for member, score in members]
        case b"stream":
            return [["XADD", key, id_, *chain(*fields.items())] for id_, fields in redis.xrange(key)]
        case other:
            raise ValueError(f"{key} is a {other}")


def save_store(server, path):
    keys = sorted(key for key in server.client.keys("*") if b":temp:" not in key)
    commands = [command for key in keys for command in _commands(server.client, key)]
    path.write_bytes(gzip.compress(msgpack.packb(commands), mtime=0))


def load_store(storage, path):
    for name, key, *arguments in msgpack.unpackb(gzip.decompress(path.read_bytes())):
        storage.client_for(key.decode()).execute_command(name, key, *arguments)
