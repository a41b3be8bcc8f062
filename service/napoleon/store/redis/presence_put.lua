-- Sets one node's part of a room, and tells the room's listeners.
-- KEYS: a hash that has, for each node, the second at which its part lapses, a space, and the part.
-- ARGV: the node, its part (empty to leave), seconds to live, a channel, and what to publish there.
if ARGV[2] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], (redis.call('TIME')[1] + ARGV[3]) .. ' ' .. ARGV[2])
  redis.call('EXPIRE', KEYS[1], ARGV[3])
end
redis.pcall('SPUBLISH', ARGV[4], ARGV[5])
