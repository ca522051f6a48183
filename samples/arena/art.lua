-- Every picture of the game. Each is a few strokes, painted as neon tubes when the game starts.

local CELL, SMALL = 56, 28

---@param sides integer
---@param radius number
---@param inner? number Of every other corner, for a star.
---@return number[] stroke x, y, x, y and so on
local function ring(sides, radius, inner)
  local stroke = {}
  for i = 0, sides do
    local angle, reach = i / sides * 2 * math.pi, i % 2 == 1 and inner or radius
    stroke[#stroke + 1] = math.cos(angle) * reach
    stroke[#stroke + 1] = math.sin(angle) * reach
  end
  return stroke
end

local FIGURES = {
  { name = "ship", color = "#b8f4ff", { 20, 0, -13, 15, -6, 0, -13, -15, 20, 0 }, { 6, 0, -6, 0 } },
  { name = "drifter", color = "#a55cff", ring(10, 18, 8) },
  { name = "chaser", color = "#19c8ff", { 17, 0, 0, 12, -17, 0, 0, -12, 17, 0 } },
  { name = "dodger", color = "#3dff6e", ring(4, 18), { 9, 9, -9, 9, -9, -9, 9, -9, 9, 9 } },
  { name = "splitter", color = "#ff3ea5", ring(6, 20), ring(3, 11) },
  { name = "shard", small = true, color = "#ff3ea5", ring(3, 9) },
  { name = "dart", color = "#ff7a1f", { 18, 0, -13, 11, -6, 0, -13, -11, 18, 0 } },
  { name = "gnat", small = true, color = "#4d6bff", { -6, 6, 7, 0, -6, -6 } },
  { name = "bullet", small = true, color = "#ffc83d", { -9, 0, 9, 0 }, { -5, 2, 9, 0, -5, -2 } },
  { name = "gem", small = true, color = "#d4ff3d", { 5, 0, 0, 3, -5, 0, 0, -3, 5, 0 } },
  { name = "power", color = "#ffe14d", ring(16, 19), { -8, 1, 0, -8, 8, 1 }, { -8, 9, 0, 0, 8, 9 } },
  { name = "bomb", color = "#ff5a5a", ring(16, 19), ring(8, 12, 4) },
}

---@param figure number[][]
---@param x number
---@param y number
---@return number distance From the point to the nearest stroke.
local function distance_to(figure, x, y)
  local nearest = math.huge
  for _, stroke in ipairs(figure) do
    for i = 1, #stroke - 2, 2 do
      local px, py = x - stroke[i], y - stroke[i + 1]
      local dx, dy = stroke[i + 2] - stroke[i], stroke[i + 3] - stroke[i + 1]
      local along = (px * dx + py * dy) / (dx * dx + dy * dy)
      along = along < 0 and 0 or along > 1 and 1 or along
      px, py = px - dx * along, py - dy * along
      if px * px + py * py < nearest then nearest = px * px + py * py end
    end
  end
  return math.sqrt(nearest)
end

---@param width integer
---@param height integer
---@param shade fun(x: number, y: number): number, number, number, number From the center.
---@return string pixels
local function paint(width, height, shade)
  local pixels = {}
  for y = 0.5 - height / 2, height / 2 do
    for x = 0.5 - width / 2, width / 2 do
      local r, g, b, a = shade(x, y)
      pixels[#pixels + 1] = string.char(r * 255 // 1, g * 255 // 1, b * 255 // 1, a * 255 // 1)
    end
  end
  return table.concat(pixels)
end

---@param figure table
---@return string pixels
local function paint_neon(figure)
  local clamp, r, g, b = takt.math.clamp, table.unpack(takt.color(figure.color))
  local edge = (figure.small and SMALL or CELL) / 2
  return paint(CELL, CELL, function(x, y)
    local distance = distance_to(figure, x, y)
    local room = clamp((edge - math.sqrt(x * x + y * y)) / 8, 0, 1) -- the halo must end inside the cell
    local tube, halo = clamp(1.9 - distance, 0, 1), clamp(1 - distance / 20, 0, 1)
    local white, alpha = clamp(1.2 - distance, 0, 1) * 0.55, math.max(tube, halo * halo * halo * room * 0.5)
    return r + (1 - r) * white, g + (1 - g) * white, b + (1 - b) * white, alpha
  end)
end

local art, cells = { images = {}, colors = {} }, {}

for i, figure in ipairs(FIGURES) do cells[i] = paint_neon(figure) end
cells[#cells + 1] = paint(CELL, CELL, function(x, y)
  local light = math.max(0, 1 - math.sqrt(x * x + y * y) / (CELL / 2))
  return 1, 1, 1, light * light
end)
local sheet = takt.create_image("neon", CELL, CELL * #cells, table.concat(cells))

-- Software GL pays for clear pixels too, so small figures use only the middle of their cells, and a spark is thin.
local whole = sheet:grid { cell_width = CELL }
local middles = sheet:grid { cell_width = SMALL, margin = (CELL - SMALL) // 2, spacing = CELL - SMALL }
for i, figure in ipairs(FIGURES) do
  art.images[figure.name] = (figure.small and middles or whole):region_at(i - 1)
  art.colors[figure.name] = takt.color(figure.color)
end
art.images.glow = whole:region_at(#FIGURES)
art.images.spark = takt.create_image("spark", 44, 10, paint(44, 10, function(x, y)
  return 1, 1, 1, math.min(1, (22 - math.abs(x)) / 8) * math.min(1, (5 - math.abs(y)) ^ 3 / 70)
end))

---Makes a sprite that adds its light to the picture.
---@param name string
---@param options takt.NewSprite
---@return takt.Sprite
function art.sprite(name, options)
  options.image, options.blend = art.images[name], options.blend or "add"
  return takt.sprite(options)
end

return art
