-- Timers, coroutines and events: a sort written as a plain loop that waits, and a display that only listens.

local COUNT = 48

local bars = {}

---@param i integer
---@param j integer
local function swap(i, j)
  bars[i], bars[j] = bars[j], bars[i]
  takt.emit("swapped", i, j)
end

local function sort_forever()
  while true do
    takt.emit("began", "Shuffling")
    for i = COUNT, 2, -1 do
      swap(i, math.random(i))
      takt.wait() -- one tick
    end
    takt.wait(0.5) -- seconds
    takt.emit("began", "Sorting")
    for first = 2, COUNT do
      for i = first, 2, -1 do
        if bars[i - 1].value < bars[i].value then break end
        swap(i - 1, i)
        takt.wait { ticks = 1 }
      end
    end
    takt.emit("began", "Sorted")
    takt.wait(2)
  end
end

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    for i = 1, COUNT do
      local color = { 0.3 + 0.7 * i / COUNT, 0.9 - 0.55 * i / COUNT, 0.85 - 0.25 * i / COUNT }
      bars[i] = { value = i, shape = takt.shape {
        rect = { 18, 30 + i * 10 }, corner_radius = 6, origin = { 0.5, 1 }, x = 52 + i * 24, y = 670, fill = color,
      } }
    end
    local title = takt.text { x = 66, y = 70, size = 44, align = "left" }
    local clock, seconds = takt.text { text = "0 s", x = 1214, y = 70, size = 28, align = "right" }, 0

    takt.every(1, function()
      seconds = seconds + 1
      clock:set_text(seconds .. " s")
    end)
    takt.subscribe("began", function(what) title:set_text(what) end)
    takt.subscribe("swapped", function(...)
      for _, i in ipairs { ... } do
        local shape = bars[i].shape
        shape:set_position(52 + i * 24, 670)
        shape:set_outline("#ffffff", 2)
        takt.after(0.1, function() shape:set_outline("#ffffff", 0) end)
      end
    end)
    takt.coroutine(sort_forever)
  end,
}
