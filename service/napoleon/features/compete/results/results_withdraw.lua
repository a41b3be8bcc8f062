#!lua
-- Takes an entry out of the results, if it is there. KEYS and ARGV: as for `results_put`.
-- The entry is remembered, because a reader's cursor may name it or lie beyond it.
local chunks, count, withdrawn, entry = KEYS[1], KEYS[3], KEYS[4], ARGV[1]
local SIZE = 16

local chunk = redis.pcall('ZRANGE', chunks, '(' .. entry .. '\255', '-', 'BYLEX', 'REV', 'LIMIT', 0, 1)[1] or ''
for offset = 0, #chunk - SIZE, SIZE do
  if chunk:sub(offset + 1, offset + SIZE) == entry then
    redis.call('ZREM', chunks, chunk)
    if #chunk > SIZE then redis.call('ZADD', chunks, 0, chunk:sub(1, offset) .. chunk:sub(offset + SIZE + 1)) end
    redis.call('ZADD', withdrawn, 0, entry)
    redis.call('DECR', count)
    return
  end
end
