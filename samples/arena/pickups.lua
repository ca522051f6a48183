-- What enemies leave behind: gems for the multiplier, and now and then more firepower or a bomb.

local art = require "art"
local enemies = require "enemies"

local MAGNET_RADIUS, LIFETIME = 170, { gem = 5, power = 12, bomb = 12 }

local pickups = {}

takt.behavior("pickup", {
  properties = { kind = "gem", life = 0 },
  on_update = function(self, frame)
    self.life = self.life - frame.dt
    if self.life <= 0 then return self.entity:destroy() end
    self.entity:set_alpha(self.life < 2 and self.life * 4 % 1 or 1)
    self.entity:set_rotation(math.sin(self.life * 3) * 0.5)
    local x, y = self.entity:position()
    local dx, dy = enemies.prey.x - x, enemies.prey.y - y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance < 26 then
      self.entity:destroy()
      takt.emit("picked_up", self.kind)
    elseif distance < MAGNET_RADIUS then
      local step = (MAGNET_RADIUS - distance) * 7 * frame.dt / distance
      self.entity:translate(dx * step, dy * step)
    end
  end,
})

---@param kind "gem"|"power"|"bomb"
---@param x number
---@param y number
function pickups.drop(kind, x, y)
  art.sprite(kind, { x = x, y = y, layer = 2 }):add("pickup", { kind = kind, life = LIFETIME[kind] })
end

return pickups
