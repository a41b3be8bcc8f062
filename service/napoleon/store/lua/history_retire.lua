#!lua
-- Removes a game from a history of format 1, unless an older node has changed it since it was read.
-- KEYS: the items, the terms. ARGV: the game's id, its item.
if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
redis.call('ZREM', KEYS[2], unpack(cmsgpack.unpack(ARGV[2]), 3))
return redis.call('HDEL', KEYS[1], ARGV[1])
