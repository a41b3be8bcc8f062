#!lua
-- Appends events if the stream still ends where the writer believes, and announces them.
-- With a `#!lua` line, a full Redis refuses the whole script, so the events are stored all or none.
-- KEYS: the stream; its partition's outbox, if projections must learn of these events.
-- ARGV: the last seq; its time; 1 if the writer itself is subscribed or else 0, followed by the channel's
-- suffix, or instead '?' and the primary's replication id, if a replica must confirm the step first; the new
-- time; the idempotency key; the events.
-- It answers 0 if the stream ends elsewhere; otherwise the id of the outbox entry, or 1 without one.
local stream, seq = KEYS[1], tonumber(ARGV[1])

-- The time is compared too: after a failover or a restore, the same seq may name another event.
local found = redis.pcall('XREVRANGE', stream, '+', '-', 'COUNT', '1')
local last = found[1]
if last then
  if last[1] ~= ARGV[1] .. '-0' or last[2][2] ~= ARGV[2] then return 0 end
elseif found.err then
  -- The key of an archived stream holds a marker. The writer reads again, and so learns of that.
  return string.find(found.err, 'WRONGTYPE') and 0 or found
elseif seq ~= 0 then
  return 0
end

-- The outbox entry is written first: alone it is harmless, but events without it would never be projected.
local stored = KEYS[2] and redis.call('XADD', KEYS[2], '*', 'stream', stream) or 1

local key = ARGV[5]
for i = 6, #ARGV do
  redis.call('XADD', stream, (seq + i - 5) .. '-0', 'at', ARGV[4], 'key', key, 'event', ARGV[i])
  key = ''
end

-- Readers leave out a step with this mark. confirm.lua takes it off, and announces the step.
if string.sub(ARGV[3], 1, 1) == '?' then
  redis.pcall('XGROUP', 'CREATE', stream, ARGV[1] .. ARGV[3], '$')
  return stored
end

-- The writing node updates its own watchers, so publish only if another node is subscribed.
local channel = stream .. string.sub(ARGV[3], 2)
local listeners = redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2]
if not listeners or listeners > tonumber(string.sub(ARGV[3], 1, 1)) then
  redis.pcall('SPUBLISH', channel, cmsgpack.pack(ARGV))
end
return stored
