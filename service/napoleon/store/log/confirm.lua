#!lua flags=allow-oom
-- Takes the mark off a step that a replica has, and off all earlier ones. KEYS: the stream.
-- ARGV: the seq before the step; then, if it is to be announced, the other arguments of append.lua.
for _, group in ipairs(redis.pcall('XINFO', 'GROUPS', KEYS[1])) do
  if (tonumber(string.match(group[2], '^%d*')) or math.huge) <= tonumber(ARGV[1]) then
    redis.call('XGROUP', 'DESTROY', KEYS[1], group[2])
  end
end
if not ARGV[3] then return 1 end

local channel = KEYS[1] .. string.sub(ARGV[3], 2)
local listeners = redis.pcall('PUBSUB', 'SHARDNUMSUB', channel)[2]
if not listeners or listeners > tonumber(string.sub(ARGV[3], 1, 1)) then
  redis.pcall('SPUBLISH', channel, cmsgpack.pack(ARGV))
end
return 1
