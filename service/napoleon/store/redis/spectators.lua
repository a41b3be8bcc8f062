-- Adds up a game's spectators over all nodes. A node's count expires unless renewed, in case it has died.
-- KEYS: a hash of each node's count and expiry.
-- ARGV: the node, its count, seconds to live and the game's channel; or nothing, to only read the total.
-- It has no `#!lua` line, with which Redis would refuse even the reading while it refuses writes.
local now = tonumber(redis.call('TIME')[1])
if ARGV[2] == '0' then
  redis.call('HDEL', KEYS[1], ARGV[1])
elseif ARGV[1] then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. (now + ARGV[3]))
  redis.call('EXPIRE', KEYS[1], ARGV[3])
end

local total = 0
for _, entry in ipairs(redis.call('HVALS', KEYS[1])) do
  local count, expires = string.match(entry, '(%d+) (%d+)')
  if tonumber(expires) > now then total = total + count end
end
if ARGV[1] then redis.pcall('SPUBLISH', ARGV[4], cmsgpack.pack(total)) end
return total
