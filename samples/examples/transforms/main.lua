-- Transforms: a tree in the wind. Each branch is a smaller, turned child of the one before, and moves with it.

local LENGTH, DEPTH = 165, 9

takt.component("sway", { rest = 0, phase = 0 })

---@param parent takt.Entity
---@param depth integer
---@return takt.Entity tip
local function grow(parent, depth)
  if depth == DEPTH then
    local pink = { 1, takt.random_range(0.45, 0.8), 0.8, 0.8 }
    return takt.shape { parent = parent, circle = 120, y = -LENGTH, fill = pink, layer = 1 }
  end
  local tip
  for side = -1, 1, 2 do
    local scale = takt.random_range(0.68, 0.82)
    local branch = takt.shape {
      parent = parent, y = -LENGTH, scale = { scale, scale },
      line = { { 0, 0 }, { 0, -LENGTH } }, outline = "#8a6a7c", outline_width = 20,
    }
    branch:add("sway", { rest = side * takt.random_range(0.25, 0.6), phase = depth * 0.5 })
    tip = grow(branch, depth + 1)
  end
  return tip
end

local blossom, marker

takt.run {
  on_start = function()
    takt.set_background("#171531")
    takt.shape { circle = 250, x = 640, y = 320, fill = "#262250" }
    local trunk = takt.shape {
      x = 640, y = 690, line = { { 0, 0 }, { 0, -LENGTH } }, outline = "#8a6a7c", outline_width = 22,
    }
    blossom = grow(trunk, 1)
    takt.shape { rect = { 1280, 50 }, x = 640, y = 700, fill = "#0e0c20" }
    marker = takt.text { size = 18, align = "left", layer = 2 }
    takt.shape { parent = marker, circle = 16, x = -64, outline = "#ffffff", outline_width = 2, layer = 2 }
  end,
  on_update = function(frame)
    for branch, sway in takt.each("sway") do
      branch:set_rotation(sway.rest + math.sin(frame.time * 1.3 - sway.phase) * 0.05)
    end
    local x, y = blossom:world_position()
    marker:set_position(x + 64, y)
    marker:set_text(("in the world: %.0f, %.0f"):format(x, y))
  end,
}
