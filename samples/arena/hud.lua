-- The score, multiplier, wave, lives and bombs.

local art = require "art"
local ui = require "ui"

local hud = { MAX_ICONS = 5 }

---@param name string
---@param x number Of its right end.
---@return takt.Sprite[]
local function icons(name, x)
  local row = {}
  for i = 1, hud.MAX_ICONS do
    row[i] = art.sprite(name, { x = x - i * 34, y = 29, rotation = -math.pi / 2, size = { 37, 37 }, pass = "screen" })
  end
  return row
end

---@param run arena.Run
---@return fun() refresh
function hud.create(run)
  takt.shape { rect = { 1280, 56 }, x = 640, y = 28, fill = "#04040fd0", pass = "screen" }
  takt.shape { rect = { 1280, 1 }, x = 640, y = 56.5, fill = "#3347e6a0", pass = "screen" }
  local score = ui.label { x = 28, y = 28, size = 30, align = "left", layer = 1 }
  local multiplier = ui.label { y = 28, size = 22, align = "left", color = ui.ACCENT, layer = 1 }
  local wave = ui.label { y = 28, size = 18, color = ui.DIM, layer = 1 }
  local lives, bombs = icons("ship", 1268), icons("bomb", 1078)

  return function()
    score:set_text(ui.digits(run.score))
    multiplier:set_text("×" .. run.multiplier)
    multiplier:teleport(44 + score:measure(), 29)
    wave:set_text(("WAVE %d   ·   %d HOSTILE"):format(run.wave, takt.count("enemy")))
    for i = 1, hud.MAX_ICONS do
      lives[i]:set_alpha(i <= run.lives and 1 or 0.12)
      bombs[i]:set_alpha(i <= run.bombs and 1 or 0.12)
    end
  end
end

return hud
