local touch = require "touch"

local STICKS, MENUS = { input = "tests/fingers/sticks.input" }, { input = "tests/fingers/menus.input" }

---@param t takt.Test
---@param tick integer
local function reach(t, tick) t:tick(tick - takt.frame().number) end

takt.test("the hint follows the device in use", STICKS, function(t)
  reach(t, 1)
  t:shows("WASD")
  reach(t, 3)
  t:shows("Left thumb")
  t:press("KeyX")
  t:shows("WASD")
end)

takt.test("the left thumb flies as fast as it tilts, and never fires", STICKS, function(t)
  reach(t, 19)
  local ship = t:find("ship"):get("ship")
  t:equal(ship.vx, 0, "in the dead zone")
  reach(t, 49)
  t:near({ ship.vx, ship.vy }, { 190, 0 }, 2)
  reach(t, 79)
  t:near({ ship.vx, ship.vy }, { 380, 0 }, 2)
  t:equal(takt.count("bullet"), 0)
  reach(t, 150)
  t:near(ship.vx, 0, 100)
end)

takt.test("the right thumb fires where it points, and a third finger bombs", STICKS, function(t)
  reach(t, 99)
  t:below(t:find("bullet"):get("bullet").vy, -900)
  t:equal(takt.time_scale(), 1)
  t:tick()
  t:below(takt.time_scale(), 0.2)
  t:near({ touch.stick("fire"):angle() }, { -math.pi / 2 })
  reach(t, 110)
  t:equal(touch.stick("fire"), nil)
end)

takt.test("the buttons show for a finger, and a real mouse takes over", STICKS, function(t)
  reach(t, 12)
  t:screen("buttons", { area = { 1140, 70, 120, 310 } })
  reach(t, 111)
  t:click(100, 360)
  t:equal(touch.active, false)
end)

takt.test("lost focus lets go of the sticks", STICKS, function(t)
  reach(t, 90)
  t:blur()
  t:equal({ takt.scene.peek(), touch.stick("move"), touch.stick("fire") }, { "pause" })
end)

takt.test("taps work the menus while a thumb rests on its stick", MENUS, function(t)
  for i, scene in ipairs { "play", "pause", "play", "pause", "title" } do
    reach(t, i * 10 - 1)
    t:equal(takt.scene.peek(), scene)
  end
  t:equal(t:has_quit(), false)
  t:tick()
  t:check(t:has_quit())
end)
