-- 10,000 sprites, of which 1,000 are steered by a behavior that makes garbage as a game does.

local ENTITIES, WANDERERS = 10000, 1000

takt.behavior("wanderer", {
  properties = { speed = { type = "number" } },
  on_start = function(self) self.heading = { x = 1.0, y = 0.0 } end,
  on_update = function(self, frame)
    if math.random(30) == 1 then self.heading = { x = math.random() - 0.5, y = math.random() - 0.5 } end
    local distance = self.speed * frame.dt
    self.entity:translate(self.heading.x * distance, self.heading.y * distance)
  end,
})

local image = takt.create_image("dot", 1, 1, "\255\255\255\255")
for i = 1, ENTITIES do
  local sprite = takt.sprite { image = image, x = i % 100 * 12, y = i // 100 * 7 }
  if i % (ENTITIES // WANDERERS) == 0 then sprite:add("wanderer", { speed = 20 + i % 7 }) end
end
