takt.test("a planted flower is saved, and is there after a visit to another garden", function(t)
  t:click(640, 600)
  t:press("Digit2")
  t:shows("22 flowers, growing wild")
  t:press("Digit1")
  t:shows("23 flowers, last tended on Saturday at 00:00")
  t:equal(takt.save.list(), { "garden 1", "settings" })
end)

local saves = { settings = { garden = 3 }, ["garden 3"] = { flowers = {} } }

takt.test("the game opens the garden that its settings name, and Delete starts it over", { saves = saves }, function(t)
  t:tick()
  t:shows("Garden 3")
  t:shows("0 flowers, growing wild")
  t:press("Delete")
  t:equal(takt.save.list(), { "settings" })
end)
