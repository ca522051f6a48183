-- Immediate drawing, with no entities: custom_render takes over the canvas, on_render adds to the default drawing,
-- and on_ui draws over the whole window. None of them can change the game, so the state changes in on_key_down.

local show_hands = true

---The game's time in this picture, which lies between two ticks.
---@param frame takt.Frame
---@return number
local function drawn_time(frame)
  return frame.time - (1 - frame.alpha) * frame.dt
end

takt.run {
  on_start = function() takt.set_background("#0b0d22") end,
  on_key_down = function(key)
    if key == "Space" then show_hands = not show_hands end
  end,
  custom_render = function(frame)
    local time = drawn_time(frame)
    for i = 1, 700 do
      local angle, reach = i * 2.39996 + time * 0.1, math.sqrt(i) * 12
      local pulse = 0.5 + 0.5 * math.sin(reach / 30 - time * 2)
      takt.draw.circle(640 + math.cos(angle) * reach, 340 + math.sin(angle) * reach, 3 + pulse * 6,
        { 0.3 + i / 1000, 0.3 + pulse * 0.5, 1 - i / 1800 })
    end
    if show_hands then takt.draw.default() end -- the entities, and on_render
  end,
  on_render = function(frame)
    for hand = 1, 2 do
      local tip = takt.vec2.from_angle(drawn_time(frame) / hand ^ 3) * (360 - hand * 90)
      takt.draw.line(640, 340, 640 + tip.x, 340 + tip.y, hand * 5, "#ffffff")
    end
    takt.draw.shape { circle = 14, x = 640, y = 340, fill = "#0b0d22", outline = "#ffffff", outline_width = 5 }
  end,
  on_ui = function(frame)
    local width, height = takt.draw.size()
    takt.draw.rect(width / 2, height - 20, width, 40, "#1e2547")
    takt.draw.text {
      text = ("Window %d × %d   ·   tick %d   ·   Space hides the hands"):format(width, height, frame.number),
      x = 16, y = height - 20, size = 17, align = "left",
    }
  end,
}
