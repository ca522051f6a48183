-- A 320 by 180 canvas, scaled by whole multiples (see game.toml), and a layer sorted by y. The arrows walk.

local PALETTE = { g = 0x3e8948ff, G = 0x63c74dff, d = 0x265c42ff, b = 0x733e39ff, s = 0xffcca5ff, r = 0xe43b44ff,
  k = 0x181425ff, w = 0xffffffff, o = 0x00000040, ["."] = 0 }

---@param name string
---@param rows string[] A letter of the palette for each pixel.
---@return takt.Asset
local function picture(name, rows)
  local pixels = table.concat(rows):gsub(".", function(letter) return string.pack(">I4", PALETTE[letter]) end)
  return takt.create_image(name, #rows[1], #rows, pixels)
end

local tree = picture("tree", {
  ".......G.......", "......GGg......", ".....GGggd.....", "....GGgggdd....", "...GGggggddd...", ".....dddddd....",
  "....GGgggdd....", "...GGggggddd...", "..GGggGgggddd..", ".GGgggggggdddd.", "....dddddddd...", "...GGggggddd...",
  "..GGgGggggddd..", ".GGgggggGgdddd.", "GGggggggggddddd", ".ddddddddddddd.", "......bbb......", "...ooobbbooo...",
  "....ooooooo....",
})
local mushroom = picture("mushroom", { ".rrr.", "rwrrr", "rrrwr", "..s..", ".oso." })
local walker = picture("walker", {
  "...rr...", "..rrrr..", ".rrrrrr.", ".ssksks.", ".ssssss.", "..wwww..", ".rrwwrr.", "srrrrrrs", ".rrrrrr.",
  ".bb..bb.", "oooooooo",
})

local hero

---@param image takt.Asset
---@param x integer
---@param y integer
---@return takt.Sprite
local function stand(image, x, y)
  return takt.sprite { image = image, x = x, y = y, origin = { 0.5, 1 }, layer = 1 } -- sorted by its feet
end

takt.run {
  on_start = function()
    takt.set_background("#4f9a4c")
    takt.set_y_sort(1, true)
    for _ = 1, 260 do
      takt.shape { rect = { 1, 2 }, origin = { 0, 0 }, x = math.random(320), y = math.random(180), fill = "#63c74d" }
    end
    for _ = 1, 90 do stand(tree, math.random(320), math.random(195)) end
    for _ = 1, 24 do stand(mushroom, math.random(320), math.random(180)) end
    hero = stand(walker, 160, 90)
  end,
  on_update = function()
    local down = takt.input.down
    local dx = (down("ArrowRight") and 1 or 0) - (down("ArrowLeft") and 1 or 0)
    hero:translate(dx, (down("ArrowDown") and 1 or 0) - (down("ArrowUp") and 1 or 0))
    if dx ~= 0 then hero:set_flip(dx < 0) end
  end,
}
