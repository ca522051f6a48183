-- The kinds of enemy, and what they share: a warning before they appear, moving, and being shot.

local art = require "art"
local crowd = require "crowd"
local effects = require "effects"
local field = require "field"

local WARNING_SECONDS = 1

---What they hunt: the ship, or a point on the title screen.
local enemies = { prey = { x = 0, y = 0, aim = 0 } }

---Bends an enemy's velocity toward a direction.
---@param self takt.Self
---@param x number
---@param y number
---@param speed number
---@param rate number The share of the difference that is made up.
local function steer(self, x, y, speed, rate)
  local scale = speed / (math.sqrt(x * x + y * y) + 0.01)
  self.vx, self.vy = self.vx + (x * scale - self.vx) * rate, self.vy + (y * scale - self.vy) * rate
end

-- `think` gets the way to the prey. A kind without `spin` faces where it is going.
local KINDS = {
  drifter = { radius = 15, points = 25, spin = 4, think = function(self, _, _, dt)
    steer(self, self.vx, self.vy, 80, 2 * dt)
  end },
  chaser = { radius = 14, points = 50, think = function(self, x, y, dt)
    steer(self, x, y, math.min(90 + self.age * 6, 220), 2.5 * dt)
  end },
  dodger = { radius = 15, points = 100, spin = -2.5, think = function(self, x, y, dt)
    local off_aim = takt.math.wrap_angle(math.atan(-y, -x) - enemies.prey.aim)
    if math.abs(off_aim) > 0.4 then return steer(self, x, y, 150, 3 * dt) end
    steer(self, y * off_aim, -x * off_aim, 300, 5 * dt)
  end },
  splitter = { radius = 19, points = 150, health = 3, spin = 1.5, shards = 3, think = function(self, x, y, dt)
    steer(self, x, y, 85, 2 * dt)
  end },
  shard = { radius = 8, points = 25, spin = 9, think = function(self, x, y, dt)
    steer(self, x + y * 1.5, y - x * 1.5, 230, 3 * dt)
  end },
  dart = { radius = 13, points = 100, think = function(self, x, y, dt)
    if self.age % 2.6 < 1.7 then return steer(self, x, y, 25, 5 * dt) end
    steer(self, self.vx, self.vy, 520, 7 * dt)
  end },
  gnat = { radius = 7, points = 10, think = function(self, x, y, dt)
    local weave = math.sin(self.age * 2.5)
    steer(self, x - y * weave, y + x * weave, 170, 2 * dt)
  end },
}

takt.behavior("enemy", {
  properties = { kind = "chaser", x = 0, y = 0, vx = 0, vy = 0, radius = 0, health = 1, age = 0 },
  on_update = function(self, frame)
    local kind, dt = KINDS[self.kind], frame.dt
    self.age = self.age + dt
    kind.think(self, enemies.prey.x - self.x, enemies.prey.y - self.y, dt)
    local x, y = self.x + self.vx * dt, self.y + self.vy * dt
    self.x, self.y = field.confine(x, y, self.radius)
    if self.x ~= x then self.vx = -self.vx end
    if self.y ~= y then self.vy = -self.vy end
    crowd.insert(self, dt)
    self.entity:set_position(self.x, self.y)
    self.entity:set_rotation(kind.spin and self.age * kind.spin or math.atan(self.vy, self.vx))
  end,
})

---@param name string
---@param x number
---@param y number
local function add(name, x, y)
  local kind, heading = KINDS[name], takt.vec2.from_angle(math.random() * 2 * math.pi) * 60
  art.sprite(name, { x = x, y = y, layer = 3 }):add("enemy", {
    kind = name, x = x, y = y, vx = heading.x, vy = heading.y, radius = kind.radius, health = kind.health or 1,
  })
end

---Shows a harmless ghost, and then the enemy.
---@param name string
---@param x number
---@param y number
function enemies.spawn(name, x, y)
  x, y = field.confine(x, y, 24)
  local ghost = art.sprite(name, { x = x, y = y, tint = "#ffffff90", layer = 2 })
  ghost:add("fade", { from = 1.6, to = 1, seconds = WARNING_SECONDS * 1.3 })
  takt.after(WARNING_SECONDS, function() add(name, x, y) end, { entity = ghost })
end

---@param enemy takt.Self
function enemies.hit(enemy)
  local kind, color = KINDS[enemy.kind], art.colors[enemy.kind]
  enemy.health = enemy.health - 1
  if enemy.health > 0 then return effects.sparks(enemy.x, enemy.y, color, 5, 400) end
  enemy.entity:destroy()
  effects.explode(enemy.x, enemy.y, color, kind.radius / 14)
  for _ = 1, kind.shards or 0 do add("shard", enemy.x + math.random(-14, 14), enemy.y + math.random(-14, 14)) end
  takt.emit("enemy_shot", enemy.x, enemy.y, kind.points)
end

---Destroys all within a circle, for no points.
---@param x number
---@param y number
---@param radius number
function enemies.wipe(x, y, radius)
  for entity, enemy in takt.each("enemy") do
    if (enemy.x - x) ^ 2 + (enemy.y - y) ^ 2 < radius ^ 2 then
      effects.sparks(enemy.x, enemy.y, art.colors[enemy.kind], 5, 500)
      entity:destroy()
    end
  end
end

takt.system("clear_crowd", crowd.clear)

return enemies
