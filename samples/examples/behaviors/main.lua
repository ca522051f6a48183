-- Behaviors: fireworks. Small pieces of code with properties, combined on entities, each with its own life cycle.

local COLORS = { "#ff5c8a", "#ffd166", "#6ee7cc", "#4da3ff", "#c79bff" }

takt.behavior("flight", {
  properties = { vx = 0, vy = 0, gravity = 90, drag = 1.6 },
  on_update = function(self, frame)
    self.vx = self.vx - self.vx * self.drag * frame.dt
    self.vy = self.vy + (self.gravity - self.vy * self.drag) * frame.dt
    self.entity:translate(self.vx * frame.dt, self.vy * frame.dt)
    self.entity:set_rotation(math.atan(self.vy, self.vx))
  end,
})

takt.behavior("burn", {
  properties = { seconds = { type = "number", default = 2, min = 0 } },
  on_update = function(self, frame)
    self.seconds = self.seconds - frame.dt
    self.entity:set_alpha(takt.math.clamp(self.seconds, 0, 1))
    if self.seconds <= 0 then self.entity:destroy() end
  end,
})

takt.behavior("rocket", {
  on_awake = function(self) self.color = COLORS[math.random(#COLORS)] end,
  on_start = function(self)
    self.entity:add("flight", { vx = math.random(-80, 80), vy = -math.random(560, 740), gravity = 450, drag = 0 })
  end,
  on_update = function(self)
    local flight = self.entity:get("flight")
    if flight.vy > 0 then self.entity:destroy() end
  end,
  on_destroy = function(self)
    local x, y = self.entity:position()
    for _ = 1, 160 do
      local velocity = takt.vec2.from_angle(math.random() * 2 * math.pi) * (math.sqrt(math.random()) * 330)
      takt.shape { rect = { 14, 3 }, corner_radius = 1.5, x = x, y = y, fill = self.color, blend = "add" }
        :add("flight", { vx = velocity.x, vy = velocity.y })
        :add("burn", { seconds = takt.random_range(1, 2.2) })
    end
  end,
})

takt.run {
  on_start = function()
    takt.set_background("#0b0d22")
    for x = 0, 1280, 40 do
      takt.shape { rect = { 44, math.random(60, 240) }, x = x, y = 720, fill = "#1a1e42", layer = 1 }
    end
    takt.every(0.35, function()
      takt.shape { rect = { 22, 3 }, x = math.random(160, 1120), y = 720, fill = "#fff3cf" }:add("rocket")
    end)
  end,
}
