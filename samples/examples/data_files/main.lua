-- Data files: a look from TOML, and a constellation from each JSON file in a folder. Add a file to add one.

local style = takt.toml.decode(takt.files.read("style.toml"), "style.toml")

---@param path string
---@param x number
local function add_constellation(path, x)
  local data = takt.json.decode(takt.files.read(path), path)
  local chart = takt.entity { x = x, y = 330 }
  for _, indexes in ipairs(data.lines) do
    local line = {}
    for i, index in ipairs(indexes) do line[i] = data.stars[index] end
    takt.shape { parent = chart, line = line, outline = style.line.color, outline_width = style.line.width }
  end
  for _, star in ipairs(data.stars) do
    takt.shape { parent = chart, x = star[1], y = star[2], circle = style.star.radius * 2.4, fill = style.star.halo }
    takt.shape { parent = chart, x = star[1], y = star[2], circle = style.star.radius, fill = style.star.color }
  end
  takt.text { parent = chart, text = data.name, y = 250, size = 30 }
  takt.text { parent = chart, text = path, y = 288, size = 17, color = style.line.color }
end

takt.run {
  on_start = function()
    takt.set_background(style.sky)
    for _ = 1, style.faint_stars do
      takt.shape { circle = 1.2, x = math.random(1280), y = math.random(720), alpha = math.random() * 0.6 }
    end
    local names = takt.files.list("sky")
    for i, name in ipairs(names) do add_constellation("sky/" .. name, (i - 0.5) * 1280 / #names) end
  end,
}
