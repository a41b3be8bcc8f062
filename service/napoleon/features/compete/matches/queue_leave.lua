#!lua
-- Takes a player out of the queue, unless they have a pairing, which it then gives.
-- KEYS: as in queue_seek.lua. ARGV: player; the offer of a pairing that is over, and may go too, or ''.
local stored = redis.call('HGET', KEYS[1], ARGV[1])
local entry = stored and cmsgpack.unpack(stored)
if entry and #entry == 3 and entry[1] ~= ARGV[2] then return entry end
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('ZREM', KEYS[3], ARGV[1])
return false
