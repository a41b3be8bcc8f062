#!lua
-- Replaces an item and its index terms, unless a later version is there: projections may arrive in any order.
-- KEYS: the items, the terms. ARGV: the item's id, its version, its body, its terms.
local old = redis.call('HGET', KEYS[1], ARGV[1])
if old then
  old = cmsgpack.unpack(old)
  if tonumber(old[1]) >= tonumber(ARGV[2]) then return 0 end
  redis.call('ZREM', KEYS[2], unpack(old, 3))
end
for i = 4, #ARGV do redis.call('ZADD', KEYS[2], 0, ARGV[i]) end
redis.call('HSET', KEYS[1], ARGV[1], cmsgpack.pack({unpack(ARGV, 2)}))
return 1
