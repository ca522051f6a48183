-- Text: UTF-8, kerned, wrapped, aligned, measured, and sharp at any scale. For another font, give font = "name.ttf".

local STORY = "Lines break between words at the width that you give, and each is aligned within the widest of them."
local TYPED = "Grüße · Ça va? · Привет · Γειά σου · Dzień dobry"

local headline, typed, cursor

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    headline = takt.text { text = "AVATAR Typography", x = 640, y = 120, size = 88, color = "#ffd166" }

    local x = 140
    for _, size in ipairs { 10, 13, 16, 20, 26, 34, 44, 58, 76 } do
      local sample = takt.text { text = "Takt", x = x, y = 260, size = size, align = "left", color = "#6ee7cc" }
      x = x + sample:measure() + 46
    end

    for i, align in ipairs { "left", "center", "right" } do
      local center = 640 + (i - 2) * 350
      takt.shape { rect = { 320, 180 }, corner_radius = 14, x = center, y = 440, fill = "#1e2547" }
      takt.text { text = STORY, x = center + (i - 2) * 135, y = 440, size = 21, wrap = 270, align = align }
    end

    typed = takt.text { x = 140, y = 620, size = 40, align = "left", color = "#b79bff" }
    cursor = takt.shape { rect = { 3, 42 }, x = 140, y = 620 }
  end,
  on_update = function(frame)
    headline:set_scale(1 + math.sin(frame.time) * 0.15)
    local letters = math.min(frame.number // 4 % 90, utf8.len(TYPED))
    typed:set_text(TYPED:sub(1, utf8.offset(TYPED, letters + 1) - 1))
    cursor:teleport(146 + typed:measure(), 620)
    cursor:set_alpha(frame.time % 1 < 0.6 and 1 or 0)
  end,
}
