#!lua
-- Appends events if the stream still ends where the writer believes, and announces them.
-- The first line makes Redis refuse the whole script when out of memory, so a step is never half stored.
-- KEYS: the stream; its partition's outbox, if projections need to hear of this step.
-- ARGV: the last seq, its time, 1 if the writer itself is subscribed, the new time, the key, the events.
local stream, seq = KEYS[1], tonumber(ARGV[1])

-- The time is compared too: after a failover or a restore, the same seq may name another event.
local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', '1')[1]
if last then
  if last[1] ~= ARGV[1] .. '-0' or last[2][2] ~= ARGV[2] then return 0 end
elseif seq ~= 0 then
  return 0
end

-- The note comes first: one without events is harmless, and events without one would never be projected.
if KEYS[2] then redis.call('XADD', KEYS[2], '*', 'stream', stream) end

local key = ARGV[5]
for i = 6, #ARGV do
  redis.call('XADD', stream, (seq + i - 5) .. '-0', 'at', ARGV[4], 'key', key, 'event', ARGV[i])
  key = ''
end

-- The writer tells its own watchers, so publishing is worth it only if another node listens.
local listeners = redis.pcall('PUBSUB', 'SHARDNUMSUB', stream)[2]
if not listeners or listeners > tonumber(ARGV[3]) then
  redis.pcall('SPUBLISH', stream, cmsgpack.pack(ARGV))
end
return 1
