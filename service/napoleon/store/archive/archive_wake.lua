#!lua
-- Replaces a marker with its stream, unless that has been done since the marker was read.
-- KEYS: the stream. ARGV: the marker, and the entries as `pack_entries` gives them.
local stream, entries = KEYS[1], cmsgpack.unpack(ARGV[2])
if redis.pcall('GET', stream) ~= ARGV[1] then return 0 end
redis.call('DEL', stream)
for _, entry in ipairs(entries) do
  redis.call('XADD', stream, entry[1], 'at', entry[2], 'key', entry[3], 'event', entry[4])
end
return 1
