-- Gives the parts of a room that have not lapsed, and drops the rest. See presence_put.lua.
-- ARGV: the node that asks, whose own part is left out.
-- It has no `#!lua` line, with which Redis would refuse even the reading while it refuses writes.
local now, fields, parts = tonumber(redis.call('TIME')[1]), redis.call('HGETALL', KEYS[1]), {}
for i = 1, #fields, 2 do
  local lapses, part = string.match(fields[i + 1], '^(%d+) (.*)')
  if tonumber(lapses) <= now then
    redis.pcall('HDEL', KEYS[1], fields[i])
  elseif fields[i] ~= ARGV[1] then
    parts[#parts + 1] = part
  end
end
return parts
