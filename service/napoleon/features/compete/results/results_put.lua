#!lua
-- Adds an entry to the results, unless it is there. KEYS: the chunks, the late entries, the count,
-- the withdrawn entries, the number of additions.
-- ARGV: the entry, of 16 bytes. A chunk is a member that holds up to 32 entries in order.
local chunks, late, count, withdrawn, additions = unpack(KEYS)
local entry = ARGV[1]
local SIZE, FULL = 16, 32 * 16

-- Whatever is missing or damaged begins afresh, so that a rebuild repairs it.
if redis.call('TYPE', chunks).ok ~= 'zset' then redis.call('DEL', chunks, late, count, withdrawn) end
if not tonumber(redis.pcall('GET', count)) then redis.call('SET', count, 0) end
local new_log = redis.call('TYPE', late).ok ~= 'stream'
if new_log then
  -- Every cursor names an entry of this log, by which it is known to be this store's.
  redis.call('DEL', late)
  redis.call('XADD', late, '*', 'e', entry)
end

-- Lua's own `<` follows the locale.
local function follows_entry_at(chunk, offset)
  for i = 1, SIZE do
    local own, other = entry:byte(i), chunk:byte(offset + i)
    if own ~= other then return own > other end
  end
  return false
end

local bound = '(' .. entry .. '\255'
local chunk = redis.call('ZRANGE', chunks, bound, '-', 'BYLEX', 'REV', 'LIMIT', 0, 1)[1]
local next_chunk = redis.call('ZRANGE', chunks, bound, '+', 'BYLEX', 'LIMIT', 0, 1)[1]
chunk = chunk or next_chunk or ''
local offset = 0
while offset < #chunk and follows_entry_at(chunk, offset) do offset = offset + SIZE end
if chunk:sub(offset + 1, offset + SIZE) == entry then return 0 end

local last = offset == #chunk and not next_chunk
if last and #chunk == FULL then
  redis.call('ZADD', chunks, 0, entry)
else
  local grown = chunk:sub(1, offset) .. entry .. chunk:sub(offset + 1)
  if #grown > FULL then
    redis.call('ZADD', chunks, 0, grown:sub(1, FULL / 2), 0, grown:sub(FULL / 2 + 1))
  else
    redis.call('ZADD', chunks, 0, grown)
  end
  redis.call('ZREM', chunks, chunk)
end
redis.call('ZREM', withdrawn, entry)
local behind = not last or redis.call('ZRANGE', withdrawn, bound, '+', 'BYLEX', 'LIMIT', 0, 1)[1]
if behind and not new_log then redis.call('XADD', late, '*', 'e', entry) end
redis.call('INCR', additions)
redis.call('INCR', count)
return 1
