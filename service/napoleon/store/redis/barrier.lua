#!lua flags=allow-oom
-- Gives a WAIT on this connection a write to wait for. It leaves no key, and costs no disk sync.
-- KEYS: any unused key of this server.
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1], 1)
return redis.call('DEL', KEYS[1])
