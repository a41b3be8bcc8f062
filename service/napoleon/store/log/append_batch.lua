#!lua
-- Appends one event to each of many streams, with the check and the announcement of append.lua.
-- KEYS: the streams. ARGV: the channels' suffix; and, packed, seven values for each stream: the last seq, its
-- time, 1 if the writer itself is subscribed or else 0, the new seq, its time, the idempotency key, the event.
-- It answers with the places in KEYS of the streams that it has left as they were, for whatever reason.
local call, suffix, steps = redis.pcall, ARGV[1], cmsgpack.unpack(ARGV[2])

local channels = KEYS
if suffix ~= '' then
  channels = {}
  for place, stream in ipairs(KEYS) do channels[place] = stream .. suffix end
end
local counts = call('PUBSUB', 'SHARDNUMSUB', unpack(channels))

local left = {}
for place = 1, #KEYS do
  local stream = KEYS[place]
  local seq, last_at, subscribed, new_seq, at, key, event = unpack(steps, 7 * place - 6, 7 * place)
  local last = call('XREVRANGE', stream, '+', '-', 'COUNT', '1')[1]
  local listeners = counts[2 * place]
  if not last or last[1] ~= seq .. '-0' or last[2][2] ~= last_at
    or call('XADD', stream, new_seq, 'at', at, 'key', key, 'event', event).err then
    left[#left + 1] = place
  elseif not listeners or listeners > subscribed then
    call('SPUBLISH', channels[place], cmsgpack.pack({seq, last_at, '', at, key, event}))
  end
end
return left
