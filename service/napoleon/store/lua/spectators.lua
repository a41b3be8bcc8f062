#!lua flags=allow-oom
-- Adds up a game's spectators over all nodes. A node's share lapses unless renewed, so a dead one drops out.
-- KEYS: the shares. ARGV: to only read, nothing; else the node, its count, seconds to live, the game's channel.
local now = tonumber(redis.call('TIME')[1])
if ARGV[2] == '0' then
  redis.call('HDEL', KEYS[1], ARGV[1])
elseif ARGV[1] then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2] .. ' ' .. (now + ARGV[3]))
  redis.call('EXPIRE', KEYS[1], ARGV[3])
end

local total = 0
for _, share in ipairs(redis.call('HVALS', KEYS[1])) do
  local count, lapses = string.match(share, '(%d+) (%d+)')
  if tonumber(lapses) > now then total = total + count end
end
if ARGV[1] then redis.pcall('SPUBLISH', ARGV[4], cmsgpack.pack(total)) end
return total
