-- Scenes: load replaces the top one, push covers it, and an overlay freezes it. What a scene makes goes with it.

local PLANETS = { { "Ember", "#ff7a59" }, { "Tide", "#4da3ff" }, { "Moss", "#7be07b" } }

takt.behavior("spin", {
  properties = { speed = 1 },
  on_update = function(self, frame) self.entity:rotate(self.speed * frame.dt) end,
})

takt.scene.define("planet", {
  on_enter = function(number)
    local name, color = table.unpack(PLANETS[number])
    takt.shape { circle = 100, x = 640, y = 340, fill = color }
    takt.text { text = name, x = 640, y = 340, size = 40, color = "#12162b" }
    for moon = 1, number + 2 do
      local radius = 110 + moon * 36
      local orbit = takt.shape { circle = radius, x = 640, y = 340, rotation = moon * 2, outline = color .. "50" }
      takt.shape { parent = orbit:add("spin", { speed = 2 / moon }), circle = 10, x = radius, fill = "#dfe6ff" }
    end
    takt.text { text = "Space travels on   ·   P pauses", x = 640, y = 680, size = 22, color = "#8f9bcc" }

    takt.subscribe("key", function(key) -- ends with the scene, as the entities do
      if takt.scene.peek() ~= "planet" then return end
      if key == "Space" then takt.scene.load("planet", { data = number % #PLANETS + 1 }) end
      if key == "KeyP" then takt.scene.push("pause", { overlay = true }) end
    end)
  end,
})

takt.scene.define("pause", {
  on_enter = function()
    takt.shape { rect = { 1280, 720 }, x = 640, y = 360, fill = "#080a18a0", layer = 1 }
    takt.text { text = "Paused", x = 640, y = 120, size = 72, layer = 1 }
  end,
  on_update = function()
    if takt.input.pressed("KeyP") then takt.scene.pop() end
  end,
})

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    takt.scene.load("planet", { data = 1 })
  end,
  on_key_down = function(key) takt.emit("key", key) end,
}
