#!lua
-- Stores a stream's entries from a backup in one step, if it is as long as it was when the two were compared.
-- KEYS: the stream. ARGV: that length, 1 to discard what is there, and the entries as `pack_entries` gives them.
local stream, entries = KEYS[1], cmsgpack.unpack(ARGV[3])
if redis.call('XLEN', stream) ~= tonumber(ARGV[1]) then return 0 end
if ARGV[2] == '1' then redis.call('DEL', stream) end
for _, entry in ipairs(entries) do
  redis.call('XADD', stream, entry[1], 'at', entry[2], 'key', entry[3], 'event', entry[4])
end
return 1
