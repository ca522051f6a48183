-- Sprites: an atlas cut from a grid, animation, tint, alpha, flips, origins and blend modes.

local SIZE, FRAMES = 96, 12

-- A sheet of a fish that beats its tail. With a file it would be takt.atlas("fish.png:96x96") or "fish.json".
local pixels = {}
for row = 0, SIZE * FRAMES - 1 do
  for column = 0, SIZE - 1 do
    local x, y = column - SIZE / 2, row % SIZE - SIZE / 2
    y = y + math.sin(row // SIZE / FRAMES * 2 * math.pi + x / 18) * math.max(0, 15 - x) / 7
    local body = (1 - math.sqrt(((x - 10) / 34) ^ 2 + (y / 21) ^ 2)) * 21
    local tail = math.min((-x - 14) * 0.6 - math.abs(y), x + 44)
    local eye = takt.math.clamp(4.5 - math.sqrt((x - 28) ^ 2 + (y + 5) ^ 2), 0, 1)
    local shade = math.floor((x < 16 and x % 16 < 5 and 185 or 255) * (1 - eye * 0.9))
    local alpha = math.floor(takt.math.clamp(math.max(body, tail), 0, 1) * 255)
    pixels[#pixels + 1] = string.char(shade, shade, shade, alpha)
  end
end
local atlas = takt.create_image("fish", SIZE, SIZE * FRAMES, table.concat(pixels)):grid { cell_width = SIZE }

local EXHIBITS = {
  { "plain", {} },
  { "tint", { tint = "#ff9f43" } },
  { "alpha", { alpha = 0.35 } },
  { "flip_x", { flip_x = true, tint = "#6ee7cc" } },
  { "origin", { origin = { 0.9, 0.5 }, tint = "#ffd166" } },
  { "blend: add", { blend = "add", tint = "#ff4d6d" } },
  { "blend: screen", { blend = "screen", tint = "#40c060" } },
  { "size", { size = { 120, 50 }, tint = "#b79bff" } },
}

takt.behavior("swim", {
  on_update = function(self, frame)
    self.entity:set_image(atlas:region_at(frame.number // 4 % atlas:count()))
    self.entity:set_rotation(math.sin(frame.time * 1.5) * 0.3)
  end,
})

takt.run {
  on_start = function()
    takt.set_background("#0d1b33")
    for i = 0, FRAMES - 1 do takt.sprite { image = atlas:region_at(i), x = 112 + i * SIZE, y = 80, alpha = 0.5 } end
    for i, exhibit in ipairs(EXHIBITS) do
      local options, x, y = exhibit[2], 220 + (i - 1) % 4 * 280, 260 + (i - 1) // 4 * 260
      takt.shape { circle = 62, x = x, y = y, fill = "#2563a8" }
      options.image, options.x, options.y, options.scale = atlas:region_at(0), x, y, { 1.6, 1.6 }
      takt.sprite(options):add("swim")
      takt.text { text = exhibit[1], x = x, y = y + 100, size = 22, color = "#a9bde6" }
    end
  end,
}
