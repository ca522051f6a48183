-- Sends the enemies: each wave is a few formations, with more kinds and greater numbers than the last.

local enemies = require "enemies"
local field = require "field"

local ORDER = { "drifter", "chaser", "dodger", "gnat", "splitter", "dart" } -- one more joins in each wave
local MAX_ENEMIES, SAFE_DISTANCE = 700, 220

local waves = {}

-- Each gives the place of the i-th of `count` enemies. `turn` is an angle, the same for all of them.
local FORMATIONS = {
  function(i, count, turn) -- a ring around the ship, with a gap
    local angle, radius = turn + i / count * 5.2, 440 + i % (count // 40 + 1) * 45
    return enemies.prey.x + math.cos(angle) * radius, enemies.prey.y + math.sin(angle) * radius
  end,
  function(i) -- out of the corners
    return (i % 2 * 2 - 1) * (field.right - math.random(160)), (i // 2 % 2 * 2 - 1) * (field.bottom - math.random(160))
  end,
  function(i, count, turn) -- along a wall
    return (i / count * 2 - 1) * field.right, (turn > math.pi and 1 or -1) * (field.bottom - 30 - i % 2 * 40)
  end,
  function(i, _, turn) -- a cloud
    local spot = takt.vec2.from_angle(turn) * 560 + takt.vec2.from_angle(i * 2.4) * math.sqrt(i) * 22
    return spot.x, spot.y
  end,
}

---@param kind string
---@param count integer
local function send(kind, count)
  local place, turn = FORMATIONS[math.random(#FORMATIONS)], math.random() * 2 * math.pi
  for i = 1, math.min(count, MAX_ENEMIES - takt.count("enemy")) do
    local x, y = place(i, count, turn)
    x, y = field.confine(x, y, 24)
    if takt.vec2.distance({ x, y }, { enemies.prey.x, enemies.prey.y }) > SAFE_DISTANCE then
      enemies.spawn(kind, x, y)
    end
    if i % 3 == 0 then takt.wait() end
  end
end

---Sends waves for as long as the current scene lasts.
---@param first integer
function waves.start(first)
  takt.coroutine(function()
    for wave = first, math.maxinteger do
      takt.emit("wave_began", wave)
      for group = 0, 3 + wave do
        local kind = ORDER[group % math.min(wave + 1, #ORDER) + 1]
        send(kind, (2 + wave * 2 + wave * wave // 4) * (kind == "gnat" and 3 or 1))
        takt.wait(math.max(0.3, 2.4 - wave * 0.2))
      end
      repeat takt.wait(1.5) until takt.count("enemy") < wave * 4
    end
  end)
end

return waves
