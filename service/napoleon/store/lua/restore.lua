#!lua
-- Stores a stream's entries from a backup in one step, if it is as long as it was when the two were compared.
-- KEYS: the stream. ARGV: that length, 1 to discard what is there, then seq, time, key and event for each entry.
local stream = KEYS[1]
if redis.call('XLEN', stream) ~= tonumber(ARGV[1]) then return 0 end
if ARGV[2] == '1' then redis.call('DEL', stream) end
for i = 3, #ARGV, 4 do
  redis.call('XADD', stream, ARGV[i] .. '-0', 'at', ARGV[i + 1], 'key', ARGV[i + 2], 'event', ARGV[i + 3])
end
return 1
