#!lua
-- Enters a result, or strikes it. KEYS: the table, the struck members. ARGV: member, score, 1 to strike.
-- The second set keeps a slow projection from bringing back what has been struck since it read.
if ARGV[3] == '1' then
  redis.call('SADD', KEYS[2], ARGV[1])
  redis.call('ZREM', KEYS[1], ARGV[1])
elseif redis.call('SISMEMBER', KEYS[2], ARGV[1]) == 0 then
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
end
return 1
