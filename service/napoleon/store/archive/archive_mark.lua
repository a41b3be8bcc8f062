#!lua flags=allow-oom
-- Replaces a stream with its marker, if it still ends where its archived copy does. This frees memory, so a
-- full Redis runs it too. KEYS: the stream. ARGV: the last seq (0 if there must be no stream), its time, the marker.
local kind = redis.call('TYPE', KEYS[1]).ok
if ARGV[1] == '0' then
  if kind ~= 'none' then return 0 end
else
  if kind ~= 'stream' then return 0 end
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')[1]
  if not last or last[1] ~= ARGV[1] .. '-0' or last[2][2] ~= ARGV[2] then return 0 end
end
redis.call('SET', KEYS[1], ARGV[3])
return 1
