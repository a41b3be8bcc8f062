#!lua flags=no-writes
-- If no replica is known to have a stream's last step, gives the seq before that step. KEYS: the stream.
for _, group in ipairs(redis.pcall('XINFO', 'GROUPS', KEYS[1])) do
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', '1')[1]
  -- Its name, and its last delivered id.
  if last and group[8] == last[1] then return tonumber(group[2]) end
end
return false
