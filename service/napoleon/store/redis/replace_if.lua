#!lua flags=allow-oom
-- Sets or deletes a key, unless somebody else has changed it. KEYS: the key.
-- ARGV: the value that it should hold, and its new one. An empty value stands for no key.
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
if ARGV[2] == '' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], ARGV[2]) end
return 1
