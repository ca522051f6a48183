-- Entities, components and systems: an outbreak. Tags say who is sick or immune, and queries pick them out.

takt.component("velocity", { x = 0, y = 0 })
takt.component("sick", { seconds = { type = "number", default = 4, min = 0 } })
takt.component("immune")

takt.system("move", function(frame)
  for entity, velocity in takt.each("velocity") do
    entity:translate(velocity.x * frame.dt, velocity.y * frame.dt)
    local x, y = entity:position()
    if math.abs(x - 640) > 620 then velocity.x = math.abs(velocity.x) * takt.math.sign(640 - x) end
    if math.abs(y - 395) > 305 then velocity.y = math.abs(velocity.y) * takt.math.sign(395 - y) end
  end
end)

takt.system("infect", function()
  local sources = {}
  for entity in takt.each("sick") do sources[#sources + 1] = { entity:position() } end
  for entity in takt.each("velocity", "!sick", "!immune") do
    local x, y = entity:position()
    for _, source in ipairs(sources) do
      if math.abs(source[1] - x) < 20 and math.abs(source[2] - y) < 20 then
        entity:add("sick"):set_fill("#ff5c8a")
        break
      end
    end
  end
end)

takt.system("recover", function(frame)
  for entity, sick in takt.each("sick") do
    sick.seconds = sick.seconds - frame.dt -- stops at the property's min
    if sick.seconds == 0 then
      entity:remove("sick")
      entity:add("immune"):set_fill("#6ee7cc")
    end
  end
end)

local function populate()
  for entity in takt.each("velocity") do entity:destroy() end
  for i = 1, 400 do
    local heading = takt.vec2.from_angle(math.random() * 2 * math.pi) * 70
    local dot = takt.shape { circle = 8, x = math.random(20, 1260), y = math.random(90, 700), fill = "#4a5590" }
    dot:add("velocity", { x = heading.x, y = heading.y })
    if i <= 2 then dot:add("sick"):set_fill("#ff5c8a") end
  end
end

takt.run {
  on_start = function()
    takt.set_background("#12162b")
    takt.text { name = "census", x = 640, y = 42, size = 26 }
  end,
  on_update = function()
    if takt.count("sick") == 0 then populate() end
    takt.find("census"):set_text(("%d healthy   ·   %d sick   ·   %d immune"):format(
      takt.count("velocity", "!sick", "!immune"), takt.count("sick"), takt.count("immune")))
  end,
}
