-- `takt test` runs these. Each gets a fresh game, and may use all of takt.* between its ticks.

takt.test("D steers to the right", function(t)
  local player = takt.resource("game").player
  local start = player:position()
  t:hold("KeyD", 30)
  t:above(player:position() - start, 100)
end)

takt.test("the player goes to the pointer while it is held", function(t)
  local player = takt.resource("game").player
  t:move(300, 200)
  t:wait(1)
  t:near({ player:position() }, { 640, 360 })
  t:hold("MouseLeft", 180)
  t:near({ player:position() }, { 300, 200 }, 1)
end)

takt.test("touching a gem scores, and another takes its place", function(t)
  local player, gem, gems = takt.resource("game").player, t:find("gem"), takt.count("gem")
  player:set_position(gem:position())
  t:wait_until(function() return not gem:alive() end)
  t:shows("Gems  1")
  t:equal(takt.count("gem"), gems)
end)

takt.test("Escape quits", function(t)
  t:press("Escape")
  t:check(t:has_quit())
end)
