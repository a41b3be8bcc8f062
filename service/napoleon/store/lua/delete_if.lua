#!lua
-- Deletes a key unless somebody else has set it since. KEYS: the key. ARGV: the value that it should hold.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])
