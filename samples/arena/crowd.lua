-- A spatial grid of the enemies, filled anew in every tick, so that no one has to look at all of them.

local CELL = 48
local STRIDE = 64 -- more than the field's width in cells

local crowd = {}

-- Each cell's newest enemy, which links to the one before it.
local cells = {}

function crowd.clear()
  for key in pairs(cells) do cells[key] = false end
end

---Files an enemy, and nudges it apart from a few others in its cell.
---@param enemy takt.Self
---@param dt number
function crowd.insert(enemy, dt)
  local key = enemy.y // CELL * STRIDE + enemy.x // CELL
  local other = cells[key]
  enemy.neighbor, cells[key] = other, enemy
  for _ = 1, 6 do
    if not other then return end
    local dx, dy = enemy.x - other.x, enemy.y - other.y
    local distance, room = math.sqrt(dx * dx + dy * dy) + 0.01, enemy.radius + other.radius + 8
    if distance < room then
      local push = (room - distance) / distance * 70 * dt
      enemy.vx, enemy.vy = enemy.vx + dx * push, enemy.vy + dy * push
      other.vx, other.vy = other.vx - dx * push, other.vy - dy * push
    end
    other = other.neighbor
  end
end

---A living enemy that touches a circle.
---@param x number
---@param y number
---@param radius number
---@return takt.Self?
function crowd.touching(x, y, radius)
  local reach = radius + CELL / 2
  for row = (y - reach) // CELL, (y + reach) // CELL do
    for column = (x - reach) // CELL, (x + reach) // CELL do
      local enemy = cells[row * STRIDE + column]
      while enemy do
        local dx, dy, near = enemy.x - x, enemy.y - y, enemy.radius + radius
        if dx * dx + dy * dy < near * near and enemy.entity:alive() then return enemy end
        enemy = enemy.neighbor
      end
    end
  end
  return nil
end

return crowd
