-- Labels and menus, in screen pixels.

local art = require "art"
local touch = require "touch"

local CENTER, ROW_HEIGHT = 640, 56

local ui = { BRIGHT = "#eaf6ff", DIM = "#8493d1", ACCENT = "#d4ff3d" }

---@param options takt.NewText
---@return takt.Text
function ui.label(options)
  options.x, options.pass, options.layer = options.x or CENTER, "screen", options.layer or 12
  options.color = options.color or ui.BRIGHT
  return takt.text(options)
end

---Dims the game, and puts a glowing headline over it.
---@param text string
---@param y number
---@param size number
---@param color string
function ui.headline(text, y, size, color)
  takt.shape { rect = { 1280, 720 }, x = CENTER, y = 360, fill = "#04040f90", pass = "screen", layer = 10 }
  art.sprite("glow", { x = CENTER, y = y, size = { 1100, size * 3 }, tint = color, pass = "screen", layer = 11 })
    :set_alpha(0.55)
  for i = 1, 12 do
    local offset = takt.vec2.from_angle(i * math.pi / 6) * (size / 36)
    ui.label { text = text, x = CENTER + offset.x, y = y + offset.y, size = size, color = color .. "50", blend = "add" }
  end
  ui.label { text = text, y = y, size = size }
end

---@param number integer
---@return string digits Such as "1,250,000".
function ui.digits(number)
  return (tostring(number):reverse():gsub("%d%d%d", "%0,"):gsub(",$", ""):reverse())
end

takt.behavior("menu", {
  properties = { y = 0, chosen = 1 },
  on_update = function(self)
    local pressed, count = takt.input.pressed, #self.items
    if pressed("ArrowDown") or pressed("KeyS") then self.chosen = self.chosen % count + 1 end
    if pressed("ArrowUp") or pressed("KeyW") then self.chosen = (self.chosen - 2) % count + 1 end
    local tap = touch.tap() -- of any finger, since a thumb may still rest on its stick
    local x, y = takt.input.pointer()
    if tap then x, y = tap.x, tap.y end
    local row = math.floor((y - self.y) / ROW_HEIGHT + 1.5)
    local pointed = self.items[row] and math.abs(x - CENTER) < 170
    local clicked = pointed and (tap or pressed("MouseLeft") and not touch.active)
    if clicked or pointed and takt.vec2(takt.input.pointer_delta()):length() > 0 then self.chosen = row end

    local _, frame_y = self.entity:position()
    self.entity:set_position(CENTER, takt.math.lerp(frame_y, self.y + (self.chosen - 1) * ROW_HEIGHT, 0.35))
    for i, item in ipairs(self.items) do item.label:set_color(i == self.chosen and ui.BRIGHT or ui.DIM) end
    if clicked or pressed("Enter") then self.items[self.chosen].action() end
  end,
})

---@param y number
---@param fill string
---@param outline string
---@return takt.Shape
local function button(y, fill, outline)
  return takt.shape {
    rect = { 340, 44 }, corner_radius = 22, x = CENTER, y = y, fill = fill, outline = outline, outline_width = 2,
    pass = "screen", layer = 11,
  }
end

---@param y number
---@param items { text: string, action: function, label?: takt.Text }[]
function ui.menu(y, items)
  for i, item in ipairs(items) do
    local row_y = y + (i - 1) * ROW_HEIGHT
    button(row_y, "#080a20f0", "#252c66")
    item.label = ui.label { text = item.text, y = row_y, size = 22 }
  end
  button(y, "#0b2a4a", "#19c8ff"):add("menu", { y = y }):get("menu").items = items
end

return ui
