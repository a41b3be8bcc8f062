#!lua
-- Replaces a game in a player's history, and keeps the totals in step, unless a later version is there:
-- projections may arrive in any order. KEYS: the games and totals, the order.
-- ARGV: the game's id of ten bytes, its entry, and its score in the order or '' to list it nowhere.
-- An entry is version, group (0 if it counts in none), untouched, won, day (or 0), moves, ms, details and untimed.
-- A group's totals are played, untouched, won, fewest moves, least ms and the id of the game that took those,
-- which is '' while no win has a time.
local games, id = KEYS[1], ARGV[1]

local function load(field)
  local packed = redis.call('HGET', games, field)
  return packed and cmsgpack.unpack(packed)
end

-- Lua's own `<` follows the locale.
local function precedes(one, other)
  for i = 1, 10 do
    if one:byte(i) ~= other:byte(i) then return one:byte(i) < other:byte(i) end
  end
  return false
end

local function add_win(totals, entry, its_id)
  local first = totals[3] == 0
  totals[3] = totals[3] + 1
  if first or entry[6] < totals[4] then totals[4] = entry[6] end
  if first then totals[5], totals[6] = 0, '' end
  if entry[9] then return end
  if totals[6] == '' or entry[7] < totals[5] or (entry[7] == totals[5] and precedes(its_id, totals[6])) then
    totals[5], totals[6] = entry[7], its_id
  end
end

-- Only when the host voids a game that holds a record.
local function count_wins_again(totals, group)
  totals[3] = 0
  local all = redis.call('HGETALL', games)
  for i = 1, #all, 2 do
    local entry = #all[i] == 10 and all[i] ~= id and cmsgpack.unpack(all[i + 1])
    if entry and entry[2] == group and entry[4] then add_win(totals, entry, all[i]) end
  end
end

local function count_day(day, sign)
  local days = load('#days') or {}
  if sign > 0 then
    days[#days + 1] = day
  else
    for i = #days, 1, -1 do
      if days[i] == day then
        table.remove(days, i)
        break
      end
    end
  end
  redis.call('HSET', games, '#days', cmsgpack.pack(days))
end

local function count(entry, sign)
  if entry[2] == 0 then return end
  local field = '#' .. entry[2]
  local totals = load(field) or {0, 0, 0, 0, 0, ''}
  totals[1] = totals[1] + sign
  if entry[3] then totals[2] = totals[2] + sign end
  if entry[4] then
    if sign > 0 then
      add_win(totals, entry, id)
    elseif entry[6] == totals[4] or id == totals[6] then
      count_wins_again(totals, entry[2])
    else
      totals[3] = totals[3] - 1
    end
    if entry[5] ~= 0 then count_day(entry[5], sign) end
  end
  redis.call('HSET', games, field, cmsgpack.pack(totals))
end

local old, new = load(id), cmsgpack.unpack(ARGV[2])
if old then
  if old[1] >= new[1] then return 0 end
  count(old, -1)
end
count(new, 1)
redis.call('HSET', games, id, ARGV[2])
if ARGV[3] == '' then redis.call('ZREM', KEYS[2], id) else redis.call('ZADD', KEYS[2], ARGV[3], id) end
return 1
