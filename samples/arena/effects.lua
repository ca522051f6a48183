-- Sparks, flashes and shock waves. They only show what happened, and never touch the game.

local art = require "art"
local field = require "field"

local MAX_SPARKS = 1100

local effects = {}

takt.behavior("spark", {
  properties = { vx = 0, vy = 0, life = 1 },
  on_update = function(self, frame)
    local dt = frame.dt
    self.life = self.life - dt
    if self.life <= 0 then return self.entity:destroy() end
    self.vx, self.vy = self.vx * (1 - 3 * dt), self.vy * (1 - 3 * dt)
    self.entity:translate(self.vx * dt, self.vy * dt)
    self.entity:set_scale(self.life * 1.8, math.min(0.7, self.life * 3))
  end,
})

-- Grows a sprite, shape or text from one scale to another while it fades.
takt.behavior("fade", {
  properties = { from = 1, to = 1, seconds = 1, age = 0 },
  on_awake = function(self) self.entity:set_scale(self.from) end,
  on_update = function(self, frame)
    self.age = self.age + frame.dt / self.seconds
    if self.age >= 1 then return self.entity:destroy() end
    local left = 1 - self.age
    self.entity:set_scale(takt.math.lerp(self.to, self.from, left * left))
    self.entity:set_alpha(left)
  end,
})

---@param x number
---@param y number
---@param angle number
---@param speed number
---@param color takt.ColorLike
function effects.spark(x, y, angle, speed, color)
  local life = takt.random_range(0.35, 0.8)
  art.sprite("spark", {
    x = x, y = y, rotation = angle, scale = { life, 0.7 }, tint = color, blend = "screen", layer = 1,
  }):add("spark", { vx = math.cos(angle) * speed, vy = math.sin(angle) * speed, life = life })
end

---@param x number
---@param y number
---@param color takt.ColorLike
---@param count integer
---@param speed number
function effects.sparks(x, y, color, count, speed)
  for _ = 1, math.min(count, MAX_SPARKS - takt.count("spark")) do
    effects.spark(x, y, math.random() * 2 * math.pi, speed * takt.random_range(0.25, 1), color)
  end
end

---@param x number
---@param y number
---@param color takt.ColorLike
---@param size number 1 for an ordinary enemy.
function effects.explode(x, y, color, size)
  effects.sparks(x, y, color, math.floor(22 * size), 620 * math.sqrt(size))
  art.sprite("glow", { x = x, y = y, tint = color }):add("fade", { from = 1.7 * size, to = 3 * size, seconds = 0.35 })
  field.push(x, y, 130 * math.sqrt(size), 380 * size)
end

---@param x number
---@param y number
---@param color takt.ColorLike
---@param radius number
function effects.shock_wave(x, y, color, radius)
  takt.shape { circle = radius, x = x, y = y, outline = color, outline_width = 8, layer = 5 }
    :add("fade", { from = 0.05, to = 1, seconds = 0.7 })
  field.push(x, y, radius, 700)
end

---@param x number
---@param y number
---@param text string
---@param color takt.ColorLike
function effects.caption(x, y, text, color)
  takt.text { text = text, x = x, y = y - 30, size = 22, color = color, layer = 6 }
    :add("fade", { from = 0.7, to = 1.3, seconds = 1.2 })
end

return effects
