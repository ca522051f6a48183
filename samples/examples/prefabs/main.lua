-- valley.json is a scene of prefabs: trees, cottages, and windmills that are made of four sails.

takt.behavior("spin", {
  properties = { speed = 0.6 },
  on_update = function(self, frame) self.entity:rotate(self.speed * frame.dt) end,
})

takt.behavior("float", {
  properties = { rise = 40, age = 0, flame = { type = "entity" } },
  on_update = function(self, frame)
    self.age = self.age + frame.dt
    self.entity:translate(math.sin(self.age * 1.3) * 14 * frame.dt, -self.rise * frame.dt)
    self.flame:get("shape").radius = 4 + math.sin(self.age * 11)
    if select(2, self.entity:position()) < -60 then self.entity:destroy() end
  end,
})

local COLORS = { "#ffb454", "#ff7a6b", "#ffd98a" }
local checkpoint ---@type string?

---@param x number
---@param y number
local function release_lantern(x, y)
  takt.spawn("prefabs/lantern.json", {
    x = x, y = y,
    components = { float = { rise = math.random(25, 55) } },
    overrides = { paper = { shape = { fill = COLORS[math.random(#COLORS)] } } },
  })
end

local function play()
  if takt.input.pressed("MouseLeft") then release_lantern(takt.input.pointer_world()) end
  if takt.input.pressed("KeyS") then checkpoint = takt.scene_file.encode() end
  if takt.input.pressed("KeyL") and checkpoint then takt.scene.load("checkpoint", { data = checkpoint }) end
end

takt.scene.define("valley", {
  file = "valley.json",
  on_enter = function()
    for _ = 1, 14 do release_lantern(math.random(80, 1200), math.random(160, 600)) end
  end,
  on_update = play,
})

takt.scene.define("checkpoint", {
  on_enter = function(text) takt.scene_file.decode(text) end,
  on_update = play,
})

takt.run {
  on_start = function()
    takt.set_background("#1b1f45")
    takt.scene.load("valley")
  end,
}
