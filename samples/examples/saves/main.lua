-- Saves, settings and the date: three gardens whose flowers grow in real time, also while the game is closed.

local PETALS = { "#ff7aa8", "#ffd166", "#9d8cff", "#ff9466", "#7ad7ff", "#fff4e6" }
local SECONDS_TO_BLOOM = 60

-- Version 1 did not note when a flower was planted.
takt.save.set_version(2, function(old)
  for _, flower in ipairs(old.flowers or {}) do flower.planted = 0 end
end)

local settings = takt.save.read("settings", { garden = 1, night = true })
local garden, notice

---@param x number
---@param y number
---@param planted integer
local function plant(x, y, planted)
  table.insert(garden.flowers, { at = takt.vec2(x, y), color = PETALS[math.random(#PETALS)], planted = planted })
  table.sort(garden.flowers, function(a, b) return a.at.y < b.at.y end)
end

local function open_garden()
  garden, notice = takt.save.read("garden " .. settings.garden)
  if garden then return end
  garden = { flowers = {} }
  for i = 1, 22 do plant(i * 55 + math.random(-15, 15), math.random(470, 650), 0) end
end

---@param flower { at: number[], color: string, planted: integer }
---@param time number
local function draw_flower(flower, time)
  local x, y = flower.at[1], flower.at[2]
  local age = takt.math.clamp((takt.clock.now() - flower.planted) / SECONDS_TO_BLOOM, 0.25, 1)
  local size = age * (y - 300) / 17
  local top_x, top_y = x + math.sin(time * 1.3 + x) * size / 2, y - size * 7
  takt.draw.shape { line = { { x, y }, { top_x, top_y } }, outline = "#4fb286", outline_width = size / 4 }
  for petal = 1, 7 do
    local angle = petal * math.pi * 2 / 7 + x
    local petal_x, petal_y = top_x + math.cos(angle) * size, top_y + math.sin(angle) * size
    takt.draw.shape { circle = size * 0.56, x = petal_x, y = petal_y, fill = flower.color }
  end
  takt.draw.shape { circle = size * 0.6, x = top_x, y = top_y, fill = "#5a3825" }
end

---@param night boolean
local function draw_land(night)
  takt.draw.shape { rect = { 1280, 720 }, x = 640, y = 360, fill = night and "#161a3a" or "#5aa9e6" }
  for i = 1, night and 70 or 0 do
    takt.draw.shape { circle = 1 + i % 3 / 2, x = i * i * 37 % 1280, y = i * 97 % 400, fill = "#ffffff70" }
  end
  for ring = 3, 0, -1 do
    takt.draw.shape { circle = 46 + ring * 22, x = 1080, y = 170, fill = "#fff1c9", alpha = ring > 0 and 0.07 or 1 }
  end
  takt.draw.shape { circle = 1100, x = 1050, y = 1460, fill = night and "#1b3450" or "#3d9970" }
  takt.draw.shape { circle = 2400, x = 480, y = 2790, fill = night and "#14433f" or "#2b7d56" }
end

local title, status

takt.run {
  on_start = function()
    title = takt.text { x = 60, y = 70, size = 48, align = "left", pass = "screen" }
    status = takt.text { x = 62, y = 120, size = 20, align = "left", color = "#ffffffc0", pass = "screen" }
    local keys = "Click  plant      ·      1 2 3  gardens      ·      N  night      ·      Delete  start over"
    takt.text { text = keys, x = 640, y = 694, size = 18, color = "#ffffffc0", pass = "screen" }
    open_garden()
  end,
  on_key_down = function(key)
    local number = tonumber(key:match("^Digit([123])$") or "")
    if key == "Delete" then takt.save.delete("garden " .. settings.garden) end
    if key == "KeyN" then settings.night = not settings.night end
    settings.garden = number or settings.garden
    if number or key == "KeyN" then takt.save.write("settings", settings) end
    if number or key == "Delete" then open_garden() end
  end,
  on_update = function()
    if takt.input.pressed("MouseLeft") then
      local x, y = takt.input.pointer()
      plant(x, math.max(y, 470), takt.clock.now())
      garden.tended = takt.clock.now()
      takt.save.write("garden " .. settings.garden, garden)
    end
    local tended = garden.tended and os.date("last tended on %A at %H:%M", garden.tended) or "growing wild"
    title:set_text("Garden " .. settings.garden)
    status:set_text(notice or ("%d flowers, %s"):format(#garden.flowers, tended))
  end,
  on_render = function(frame)
    draw_land(settings.night)
    for _, flower in ipairs(garden.flowers) do draw_flower(flower, frame.time) end
  end,
  on_save_failed = function(_, cause) notice = "Not saved: " .. cause end,
}
