#!lua
-- Renews a player's place in the queue, and pairs them if it can. Gives the player's pairing, if there is one.
-- KEYS: each player's entry; when each entry lapses; the waiting players by pool and rating.
-- ARGV: player, ticket, place, reach, a ticket's life, a pairing's life; the offer, or '' to pair nobody;
-- a house bot's ticket, or ''; then the places to search around, one for each pool.
-- An entry is {ticket, reach} while its player waits, and then {offer, ticket, ticket}.
local player, ticket, offer = ARGV[1], ARGV[2], ARGV[7]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

for _, lapsed in ipairs(redis.call('ZRANGE', KEYS[2], 0, now, 'BYSCORE')) do
  redis.call('HDEL', KEYS[1], lapsed)
  redis.call('ZREM', KEYS[2], lapsed)
  redis.call('ZREM', KEYS[3], lapsed)
end

local function entry_of(member)
  local stored = redis.call('HGET', KEYS[1], member)
  return stored and cmsgpack.unpack(stored)
end

local function enter(member, entry, life)
  redis.call('HSET', KEYS[1], member, cmsgpack.pack(entry))
  redis.call('ZADD', KEYS[2], now + life, member)
end

local own = entry_of(player)
if own and #own == 3 then return own end
redis.call('ZREM', KEYS[3], player)

local rival, rivals_ticket, least = nil, ARGV[8], math.huge
local function consider(place, nearest)
  if not nearest[1] then return end
  local entry, gap = entry_of(nearest[1]), math.abs(nearest[2] - place)
  if gap < least and gap <= math.max(ARGV[4], entry[2]) then rival, rivals_ticket, least = nearest[1], entry[1], gap end
end
for i = 9, #ARGV do
  consider(ARGV[i], redis.call('ZRANGE', KEYS[3], ARGV[i], '+inf', 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES'))
  consider(ARGV[i], redis.call('ZRANGE', KEYS[3], ARGV[i], '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, 1, 'WITHSCORES'))
end

local pairing = offer ~= '' and rivals_ticket ~= '' and {offer, ticket, rivals_ticket}
if pairing then
  enter(player, pairing, ARGV[6])
  if rival then
    enter(rival, pairing, ARGV[6])
    redis.call('ZREM', KEYS[3], rival)
  end
else
  enter(player, {ticket, tonumber(ARGV[4])}, ARGV[5])
  redis.call('ZADD', KEYS[3], ARGV[3], player)
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, ARGV[6]) end
return pairing
