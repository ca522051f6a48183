-- The main menu, over enemies that chase a point.

local art = require "art"
local effects = require "effects"
local enemies = require "enemies"
local field = require "field"
local touch = require "touch"
local ui = require "ui"

local CAST = { "chaser", "gnat", "drifter", "gnat", "splitter", "dodger", "gnat" }
local KEYS_HINT = "WASD  move      ·      Mouse or arrows  fire      ·      Space  bomb      ·      Esc  pause"
local TOUCH_HINT = "Left thumb  move      ·      Right thumb  aim and fire      ·      Buttons  bomb and pause"

local hint

return {
  on_enter = function()
    field.create()
    takt.camera { zoom = 0.8 }
    enemies.prey = { x = 0, y = 0, aim = 0 }
    for i = 1, 110 do enemies.spawn(CAST[i % #CAST + 1], math.random(-800, 800), math.random(-500, 500)) end
    takt.every(0.45, function()
      effects.explode(math.random(-600, 600), math.random(-330, 330), art.colors[CAST[math.random(#CAST)]], 2.5)
    end)

    ui.headline("A R E N A", 210, 132, "#19c8ff")
    local best = takt.save.read("scores", { best = 0 }).best
    if best > 0 then ui.label { text = "Best " .. ui.digits(best), y = 312, size = 22, color = ui.ACCENT } end
    ui.menu(390, {
      { text = "Play", action = function() takt.scene.load("play", { data = 1 }) end },
      { text = "Overdrive: from wave 12", action = function() takt.scene.load("play", { data = 12 }) end },
      { text = "Quit", action = takt.quit },
    })
    takt.shape { rect = { 1280, 56 }, x = 640, y = 692, fill = "#04040fe0", pass = "screen", layer = 11 }
    hint = ui.label { text = KEYS_HINT, y = 692, size = 18, color = ui.DIM }
  end,
  on_update = function(frame)
    hint:set_text(touch.active and TOUCH_HINT or KEYS_HINT)
    enemies.prey.x, enemies.prey.y = math.cos(frame.time * 0.5) * 700, math.sin(frame.time * 0.5) * 400
  end,
}
