-- Cameras: a split screen where one follows and zooms, one turns with its target, and a third is a map.

local cars, views = {}, {}

---@param angle number
---@return number x, number y
local function track(angle)
  return math.cos(angle) * 700, math.sin(angle * 2) * 320
end

local function build_world()
  local road = {}
  for i = 0, 160 do road[i + 1] = { track(i / 160 * 2 * math.pi) } end
  takt.shape { rect = { 3200, 2200 }, fill = "#1d4d3b" }
  for _ = 1, 500 do
    takt.shape {
      circle = math.random(12, 34), x = math.random(-1300, 1300), y = math.random(-900, 900),
      fill = { 0.15, takt.random_range(0.4, 0.6), 0.3 },
    }
  end
  takt.shape { line = road, outline = "#e8e2cf", outline_width = 112 }
  takt.shape { line = road, outline = "#2b2f42", outline_width = 100 }
  for i = 1, 160, 2 do takt.shape { line = { road[i], road[i + 1] }, outline = "#ffd166", outline_width = 3 } end
end

takt.run {
  on_start = function()
    build_world()
    for i, color in ipairs { "#ff5c8a", "#4dc3ff" } do
      cars[i] = takt.shape { rect = { 54, 28 }, corner_radius = 9, fill = color, x = 700 }
      takt.shape { parent = cars[i], rect = { 22, 21 }, corner_radius = 5, x = -2, fill = "#12162b" }
      views[i] = takt.camera {
        follow = cars[i], smoothing = 0.2, viewport_position = { (i - 1) / 2, 0 }, viewport_size = { 0.5, 1 },
      }
    end
    takt.camera { zoom = 0.15, viewport_position = { 0.4, 0.76 }, viewport_size = { 0.2, 0.2 } }

    -- The screen pass is in canvas pixels, whatever the cameras do.
    takt.shape { rect = { 6, 547 }, x = 640, y = 273, fill = "#12162b", pass = "screen" }
    takt.shape { rect = { 6, 30 }, x = 640, y = 706, fill = "#12162b", pass = "screen" }
    takt.shape { rect = { 258, 146 }, x = 640, y = 619, outline = "#12162b", outline_width = 6, pass = "screen" }
    takt.text { text = "Follows and zooms", x = 320, y = 40, size = 26, pass = "screen" }
    takt.text { text = "Follows and turns", x = 960, y = 40, size = 26, pass = "screen" }
  end,
  on_update = function(frame)
    for i, car in ipairs(cars) do
      local angle = frame.time * (0.3 + i * 0.06)
      car:set_position(track(angle))
      car:look_at(track(angle + 0.01))
    end
    views[1]:set_zoom(1.1 + math.sin(frame.time * 0.7) * 0.4)
    views[2]:set_rotation(takt.math.lerp_angle(views[2]:rotation(), cars[2]:rotation() + math.pi / 2, 3 * frame.dt))
  end,
}
