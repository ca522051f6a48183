-- Input, both ways: asked for in a tick (the keys and the brush), and heard through hooks (the log).

local ROWS = { "QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM" }

local keys, history = {}, {}
local brush, log
local radius = 14

---@param line string
local function note(line)
  table.insert(history, 1, line)
  history[7] = nil
  log:set_text(table.concat(history, "\n"))
end

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    for row, letters in ipairs(ROWS) do
      for column = 1, #letters do
        local letter, x, y = letters:sub(column, column), 210 + column * 72 + row * 28, 420 + row * 72
        keys["Key" .. letter] = takt.shape { rect = { 64, 64 }, corner_radius = 12, x = x, y = y, layer = 1 }
        takt.text { text = letter, x = x, y = y, size = 26, layer = 1 }
      end
    end
    takt.text { text = "Press keys, drag to paint, and turn the wheel", x = 640, y = 50, size = 28 }
    log = takt.text { x = 40, y = 110, size = 20, align = "left", origin = { 0, 0 }, color = "#8f9bcc", layer = 1 }
    brush = takt.shape { circle = radius, outline = "#ffffff", outline_width = 2, layer = 2 }
  end,
  on_update = function(frame)
    for name, key in pairs(keys) do
      key:set_fill(takt.input.down(name) and "#ff5c8a" or "#262e57")
      key:set_scale(takt.input.pressed(name) and 0.8 or takt.math.lerp(key:scale(), 1, 0.2))
    end
    local x, y = takt.input.pointer()
    local _, notches = takt.input.wheel()
    radius = takt.math.clamp(radius + notches * 2, 4, 60)
    brush:set_position(x, y)
    brush:set_radius(radius)
    if takt.input.down("MouseLeft") then
      local dx, dy = takt.input.pointer_delta()
      local color = { 0.6 + 0.4 * math.sin(frame.time * 2), 0.6 + 0.4 * math.cos(frame.time * 2), 1 }
      local stroke = takt.shape { line = { { x - dx, y - dy }, { x, y } }, outline = color, outline_width = radius * 2 }
      takt.after(10, function() stroke:destroy() end)
    end
  end,
  on_key_down = function(key) note(key .. " down") end,
  on_key_up = function(key) note(key .. " up") end,
  on_pointer = function(event)
    if event.kind ~= "move" then note((event.button or "Mouse") .. " " .. event.kind) end
  end,
  on_input_reset = function() note("Focus lost") end,
}
