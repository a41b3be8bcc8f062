#!lua flags=allow-oom
-- Runs one small write that a full Redis needs in order to make room. KEYS: its key. ARGV: the command, the rest.
return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))
