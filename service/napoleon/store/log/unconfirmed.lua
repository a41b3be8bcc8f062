#!lua flags=no-writes
-- Gives the mark of a stream's last step, if no replica is known to have that step. KEYS: the stream.
for _, group in ipairs(redis.pcall('XINFO', 'GROUPS', KEYS[1])) do
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')[1]
  -- Its name, and its last delivered id.
  if last and group[8] == last[1] then return group[2] end
end
return false
