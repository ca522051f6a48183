-- 10,000 things that move. arg[1] says how: "loop" is the baseline, "points" and "entities" are behaviors.

local COUNT = 10000
local side = arg[1]

local function move_point(self, frame)
  self.x = self.x + self.vx * frame.dt
  self.y = self.y + self.vy * frame.dt
end

local function move_entity(self, frame) self.entity:translate(self.vx * frame.dt, self.vy * frame.dt) end

local movers = {}
if side == "loop" then
  for i = 1, COUNT do movers[i] = { x = 0.0, y = 0.0, vx = i % 7 + 1.0, vy = -2.0 } end
  takt.run {
    on_update = function(frame)
      local list, move = movers, move_point
      for i = 1, #list do move(list[i], frame) end
    end,
  }
else
  local number = { type = "number" }
  takt.behavior("mover", {
    properties = side == "points" and { x = number, y = number, vx = number, vy = number }
      or { vx = number, vy = number },
    on_update = side == "points" and move_point or move_entity,
  })
  for i = 1, COUNT do
    local entity = side == "points" and takt.entity() or takt.entity { x = 0, y = 0 }
    movers[i] = entity:add("mover", { vx = i % 7 + 1, vy = -2 }):get("mover")
  end
end

takt.subscribe("check", function()
  local time = takt.frame().time
  for i, mover in ipairs(movers) do
    local x, y = mover.x, mover.y
    if side == "entities" then x, y = mover.entity:position() end
    assert(math.abs(x - (i % 7 + 1) * time) < 0.01 and math.abs(y + 2 * time) < 0.01, "a mover is off its path")
  end
end)
