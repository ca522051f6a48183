-- The player's ship, its bullets, and the camera that follows it.

local art = require "art"
local crowd = require "crowd"
local effects = require "effects"
local enemies = require "enemies" -- before the behaviors below, so that they update after it and see a full crowd
local field = require "field"
local touch = require "touch"

local SPEED, RADIUS, BULLET_SPEED, RELOAD_SECONDS = 380, 9, 1000, 0.08
local SHIELD_SECONDS, BLAST_RADIUS = 3, 620

local ship = { MAX_POWER = 5 }

---@param less string
---@param more string
---@return integer
local function axis(less, more)
  return (takt.input.down(more) and 1 or 0) - (takt.input.down(less) and 1 or 0)
end

---@param self takt.Self
---@param dt number
local function fly(self, dt)
  local thrust = touch.stick("move") or takt.vec2(axis("KeyA", "KeyD"), axis("KeyW", "KeyS")):normalize()
  self.vx, self.vy = self.vx + (thrust.x * SPEED - self.vx) * 10 * dt, self.vy + (thrust.y * SPEED - self.vy) * 10 * dt
  self.x, self.y = field.confine(self.x + self.vx * dt, self.y + self.vy * dt, 20)
  self.entity:set_position(self.x, self.y)
  if thrust:length() == 0 then return end
  local heading = takt.math.lerp_angle(self.entity:rotation(), thrust:angle(), 14 * dt)
  self.entity:set_rotation(heading)
  if math.random() > dt * 50 then return end -- by game time, or slow motion would pile the exhaust up
  local back = heading + math.pi + takt.random_range(-0.3, 0.3)
  effects.spark(self.x - thrust.x * 30, self.y - thrust.y * 30, back, 160, "#ff7a1f")
end

---@param self takt.Self
---@param dt number
local function shoot(self, dt)
  self.reload = self.reload - dt
  local x, y = axis("ArrowLeft", "ArrowRight"), axis("ArrowUp", "ArrowDown")
  local tilt = touch.stick("fire")
  if tilt then
    self.aim = tilt:angle()
  elseif x ~= 0 or y ~= 0 then
    self.aim = takt.math.lerp_angle(self.aim, math.atan(y, x), 20 * dt) -- sweeps, so that eight ways reach every angle
  elseif takt.input.down("MouseLeft") and not touch.active then
    x, y = takt.input.pointer_world()
    self.aim = math.atan(y - self.y, x - self.x)
  else
    return
  end
  if self.reload > 0 then return end
  self.reload = RELOAD_SECONDS
  for barrel = 1, self.power do
    local angle = self.aim + (barrel - (self.power + 1) / 2) * 0.1 + takt.random_range(-0.015, 0.015)
    local dx, dy = math.cos(angle), math.sin(angle)
    art.sprite("bullet", { x = self.x + dx * 14, y = self.y + dy * 14, rotation = angle, layer = 4 })
      :add("bullet", { vx = dx * BULLET_SPEED, vy = dy * BULLET_SPEED })
  end
end

---Leans the view toward the middle of the field, and shakes it.
---@param self takt.Self
---@param dt number
local function film(self, dt)
  self.shake = self.shake * (1 - 6 * dt)
  local jolt = takt.vec2.from_angle(math.random() * 2 * math.pi) * self.shake
  self.camera:set_offset(jolt.x - self.x * 0.75, jolt.y - self.y * 0.6 - 30)
end

takt.behavior("ship", {
  properties = { x = 0, y = 0, vx = 0, vy = 0, aim = 0, reload = 0, shake = 0, power = 1, shield = SHIELD_SECONDS },
  methods = {
    ---Clears the space around the ship, in slow motion.
    blast = function(self, color)
      enemies.wipe(self.x, self.y, BLAST_RADIUS)
      effects.shock_wave(self.x, self.y, color, BLAST_RADIUS)
      effects.explode(self.x, self.y, color, 4)
      self.shake = 70
      takt.set_time_scale(0.15)
    end,
  },
  on_awake = function(self)
    self.camera = takt.camera { follow = self.entity, smoothing = 0.07, zoom = 0.8 }
    self.bubble = takt.shape { parent = self.entity, circle = 30, outline = "#b8f4ff", outline_width = 2, layer = 4 }
    art.sprite("glow", { parent = self.entity, size = { 190, 190 }, tint = "#3d9bffb0" })
  end,
  on_update = function(self, frame)
    fly(self, frame.dt)
    shoot(self, frame.dt)
    film(self, frame.dt)
    self.shield = math.max(0, self.shield - frame.dt)
    self.bubble:set_alpha(math.min(self.shield, 1) * (0.7 + 0.3 * math.sin(frame.time * 20)))
    local enemy = crowd.touching(self.x, self.y, self.shield > 0 and 30 or RADIUS)
    if not enemy then return end
    if self.shield > 0 then return enemies.hit(enemy) end
    self.shield = SHIELD_SECONDS
    self:blast("#b8f4ff")
    takt.emit("ship_hit")
  end,
})

takt.behavior("bullet", {
  properties = { vx = 0, vy = 0 },
  on_update = function(self, frame)
    self.entity:translate(self.vx * frame.dt, self.vy * frame.dt)
    local x, y = self.entity:position()
    local enemy = crowd.touching(x, y, 9)
    if enemy then
      enemies.hit(enemy)
    elseif math.abs(x) > field.right or math.abs(y) > field.bottom then
      effects.sparks(x, y, art.colors.bullet, 3, 260)
    else
      return field.push(x, y, 60, 1500 * frame.dt)
    end
    self.entity:destroy()
  end,
})

---@param power integer How many bullets it fires at once.
---@return takt.Self
function ship.create(power)
  return art.sprite("ship", { rotation = -math.pi / 2, size = { 72, 72 }, layer = 4 })
    :add("ship", { power = power }):get("ship")
end

return ship
