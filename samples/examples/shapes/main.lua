-- Shapes: circles, rectangles, lines and polygons, with fills and outlines, smooth at any size.

local TURN = 2 * math.pi

---@param count integer
---@param point fun(share: number, i: integer): takt.Vec2Like
---@return takt.Vec2Like[]
local function points(count, point)
  local list = {}
  for i = 1, count do list[i] = point(i / count, i) end
  return list
end

local star = points(10, function(share, i) return takt.vec2.from_angle(share * TURN) * (40 + i % 2 * 50) end)
local gear = points(48, function(share, i) return takt.vec2.from_angle(share * TURN) * (66 + i // 2 % 2 * 18) end)
local spiral = points(120, function(share) return takt.vec2.from_angle(share * 22) * (share * 85) end)

local GALLERY = {
  { circle = 75, fill = "#ff5c8a" },
  { circle = 72, outline = "#ffa94d", outline_width = 8 },
  { rect = { 130, 130 }, fill = "#ffd84d" },
  { rect = { 160, 110 }, corner_radius = 30, fill = "#7be07b30", outline = "#7be07b", outline_width = 4 },
  { polygon = star, fill = "#3dd6d0", outline = "#e0fffd", outline_width = 3 },
  { polygon = gear, fill = "#4da3ff" },
  { line = spiral, outline = "#b79bff", outline_width = 7 },
}

local turning = {}
local wave ---@type takt.Shape

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    for i, options in ipairs(GALLERY) do
      options.x, options.y = 220 + (i - 1) % 4 * 280, 150 + (i - 1) // 4 * 240
      turning[i] = takt.shape(options)
    end
    for i, color in ipairs { "#ff2040", "#20ff60", "#3050ff" } do
      local at = takt.vec2(1060, 390) + takt.vec2.from_angle(i * TURN / 3) * 34
      takt.shape { circle = 56, x = at.x, y = at.y, fill = color, blend = "add" }
    end
    wave = takt.shape { line = { { 0, 0 }, { 1, 0 } }, x = 140, y = 610, outline = "#dfe6ff", outline_width = 4 }
  end,
  on_update = function(frame)
    for _, shape in ipairs(turning) do shape:rotate(0.4 * frame.dt) end
    wave:set_points(points(250, function(share)
      return { share * 1000, math.sin(share * 50 - frame.time * 4) * math.sin(share * math.pi) * 50 }
    end))
  end,
}
