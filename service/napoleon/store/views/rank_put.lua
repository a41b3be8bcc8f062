#!lua
-- Enters a member or takes it out, unless a later version has been put: projections may arrive in any order.
-- KEYS: the ranking, the versions above 0. ARGV: member, score or '' to take it out, version.
local version = tonumber(ARGV[3])
if version < tonumber(redis.call('HGET', KEYS[2], ARGV[1]) or 0) then return 0 end
if version > 0 then redis.call('HSET', KEYS[2], ARGV[1], version) end
if ARGV[2] == '' then redis.call('ZREM', KEYS[1], ARGV[1]) else redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1]) end
return 1
