#!lua
-- Names a game as the first to make each of some moves, unless another is named already.
-- KEYS: a daily's moves. ARGV: the game's id, the milliseconds to keep the key, and the moves' names.
for i = 3, #ARGV do redis.call('HSETNX', KEYS[1], ARGV[i], ARGV[1]) end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])
