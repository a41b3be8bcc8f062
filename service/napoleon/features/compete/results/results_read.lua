#!lua flags=no-writes
-- Reads what follows a cursor at one instant. KEYS: as for `results_put`.
-- ARGV: the cursor's late entry's id or '' for the newest, its entry, how many late entries, how many chunks.
local bound = '(' .. ARGV[2] .. '\255'
local late, holder
if ARGV[1] == '' then
  late, holder, bound = redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', 1), {}, '-'
else
  late = redis.call('XRANGE', KEYS[2], ARGV[1], '+', 'COUNT', ARGV[3])
  holder = redis.call('ZRANGE', KEYS[1], bound, '-', 'BYLEX', 'REV', 'LIMIT', 0, 1)
end
local following = redis.call('ZRANGE', KEYS[1], bound, '+', 'BYLEX', 'LIMIT', 0, ARGV[4])
local withdrawn = redis.call('ZSCORE', KEYS[4], ARGV[2]) and 1 or 0
return {late, holder, following, withdrawn, redis.call('GET', KEYS[3]) or '0', redis.call('GET', KEYS[5]) or '0'}
