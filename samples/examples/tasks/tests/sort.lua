takt.test("the bars are shuffled, and then sorted by height", function(t)
  t:shows("Shuffling")
  local phases = {}
  takt.subscribe("began", function(what) phases[#phases + 1] = what end)
  t:wait_until(function() return phases[#phases] == "Sorted" end, 30)
  t:equal(phases, { "Sorting", "Sorted" })
  for bar, shape in takt.each("shape") do t:equal((bar:position() - 52) / 24, (shape.size.y - 30) / 10) end
  t:shows(("%d s"):format(takt.frame().time // 1))
end)
