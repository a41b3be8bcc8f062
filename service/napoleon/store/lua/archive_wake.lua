#!lua
-- Replaces a marker with its stream, unless that has been done since the marker was read.
-- KEYS: the stream. ARGV: the marker, then time, key and event for each entry.
local stream = KEYS[1]
if redis.pcall('GET', stream) ~= ARGV[1] then return 0 end
redis.call('DEL', stream)
for i = 2, #ARGV, 3 do
  redis.call('XADD', stream, ((i + 1) / 3) .. '-0', 'at', ARGV[i], 'key', ARGV[i + 1], 'event', ARGV[i + 2])
end
return 1
