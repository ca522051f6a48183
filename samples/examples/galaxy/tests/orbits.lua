takt.test("100,000 stars keep to their ellipses", function(t)
  t:equal(takt.count("orbit"), 100000)
  local star = t:find("orbit")
  local orbit = star:get("orbit")
  local angle = orbit.angle + orbit.speed * 3 / 60
  t:tick(3)
  t:near({ star:position() }, orbit.long_axis * math.cos(angle) + orbit.short_axis * math.sin(angle), 0.01)
end)
