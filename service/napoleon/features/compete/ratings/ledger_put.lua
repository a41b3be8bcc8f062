#!lua
-- Enters the change that one contest made to a rating, in place of any earlier version of it.
-- KEYS: everyone's totals, the leaderboard, this member's changes by contest, this member's curve.
-- ARGV: member, contest, version, time, the first rating, the games that a ranked member needs, the score of a
-- rating of 0, the score of one point; then the change's value and precision, unless the contest does not count.
local member, contest, version = ARGV[1], ARGV[2], tonumber(ARGV[3])
local stored = redis.call('HGET', KEYS[3], contest)
local old = stored and cmsgpack.unpack(stored)
if old and old[1] >= version then return 0 end

local totals = redis.call('HGET', KEYS[1], member)
local value, precision, games = unpack(totals and cmsgpack.unpack(totals) or {0, 0, 0})
if old and old[2] then
  value, precision, games = value - old[2], precision - old[3], games - 1
  redis.call('ZREM', KEYS[4], contest .. ' ' .. old[2])
end
local new = {version, tonumber(ARGV[9]), tonumber(ARGV[10])}
if new[2] then
  value, precision, games = value + new[2], precision + new[3], games + 1
  redis.call('ZADD', KEYS[4], ARGV[4], contest .. ' ' .. new[2])
end
redis.call('HSET', KEYS[3], contest, cmsgpack.pack(new))
redis.call('HSET', KEYS[1], member, cmsgpack.pack({value, precision, games}))

if games < tonumber(ARGV[6]) then
  redis.call('ZREM', KEYS[2], member)
else
  redis.call('ZADD', KEYS[2], ARGV[7] - (ARGV[5] + value) * ARGV[8] + math.min(games, ARGV[8] - 1), member)
end
return 1
