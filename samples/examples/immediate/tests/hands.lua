local CENTER = { area = { 592, 308, 96, 64 } }

takt.test("Space hides the hands, and no entity is drawn", function(t)
  t:tick()
  t:screen("hands", CENTER)
  t:press("Space")
  t:screen("no-hands", CENTER)
  t:equal(takt.count("shape"), 0)
end)
