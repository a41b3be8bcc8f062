#!lua flags=no-writes
-- Reads a page and its first rank at one instant. KEYS: the ranking.
-- ARGV: offset, limit, the divisor under which scores tie, and optionally a member from whose place the offset counts.
local first, total = tonumber(ARGV[1]), redis.call('ZCARD', KEYS[1])
if ARGV[4] then
  local place = redis.call('ZRANK', KEYS[1], ARGV[4])
  if not place then return {total, 0, 0, {}} end
  first = first + place
end
local last = math.min(first + tonumber(ARGV[2]), total) - 1
first = math.max(first, 0)
if last < first then return {total, 0, 0, {}} end

local rows = redis.call('ZRANGE', KEYS[1], first, last, 'WITHSCORES')
local tied_from = string.format('%.0f', rows[2] - rows[2] % ARGV[3])
return {total, first, redis.call('ZCOUNT', KEYS[1], '-inf', '(' .. tied_from) + 1, rows}
