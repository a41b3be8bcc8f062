#!lua
-- Enters an attempt in a season, or takes it out, and sums the player's days again for each leaderboard that it counts in.
-- KEYS: the attempts; the leaderboards of all variants, of its variant and, if its deal was featured, of those deals.
-- ARGV: the player, the day of the season, the variant, the points, the least points of a win, the top score, the version.
-- An attempt takes three bytes: its day (plus 128 if featured), its variant's number, and its points.
local VOID, FEATURED = 255, 128
local player, points, winning = ARGV[1], tonumber(ARGV[4]), tonumber(ARGV[5])

-- Projections may arrive in any order, so the latest version stays.
local version, versioned = tonumber(ARGV[7]), '#version:' .. table.concat(ARGV, ':', 1, 3)
if version < tonumber(redis.call('HGET', KEYS[1], versioned) or 0) then return 0 end
if version > 0 then redis.call('HSET', KEYS[1], versioned, version) end

local variant = tonumber(redis.call('HGET', KEYS[1], '#variant:' .. ARGV[3]))
if not variant then
  variant = redis.call('HINCRBY', KEYS[1], '#variants', 1)
  redis.call('HSET', KEYS[1], '#variant:' .. ARGV[3], variant)
end

local before = redis.call('HGET', KEYS[1], player) or ''
local this, at = string.char(tonumber(ARGV[2]) + (KEYS[4] and FEATURED or 0), variant), 1
while at < #before and before:sub(at, at + 1) ~= this do at = at + 3 end
local attempts = before:sub(1, at - 1) .. this .. string.char(points) .. before:sub(at + 3)
if attempts ~= before then
  redis.call('HSET', KEYS[1], player, attempts)
  redis.call('HINCRBY', KEYS[1], '#changes', 1)
end

for key = 2, #KEYS do
  local best = {}
  for i = 1, #attempts, 3 do
    local day, its_variant, earned = attempts:byte(i, i + 2)
    local counts = key == 2 or (key == 3 and its_variant == variant) or (key == 4 and day >= FEATURED)
    if counts and earned ~= VOID then best[day % FEATURED] = math.max(best[day % FEATURED] or 0, earned) end
  end
  -- Points, days won and days played, in that order of weight. The best score is the lowest.
  local sum = 0
  for _, earned in pairs(best) do sum = sum + earned * 4096 + (earned >= winning and 64 or 0) + 1 end
  if sum > 0 then
    redis.call('ZADD', KEYS[key], tonumber(ARGV[6]) - sum, player)
  else
    redis.call('ZREM', KEYS[key], player)
  end
end
return 1
