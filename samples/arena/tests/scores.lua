---@param t takt.Test
local function score_and_lose(t)
  t:press("ArrowDown", "Enter")
  t:hold("ArrowRight", 400)
  t:wait_until(function() return takt.scene.peek() == "game_over" end, 90)
end

takt.test("a new best score is saved", function(t)
  score_and_lose(t)
  t:shows("A new best")
  t:above(takt.save.read("scores").best, 0)
end)

takt.test("the best score shows on the title, and stands", { saves = { scores = { best = 9000000 } } }, function(t)
  t:tick()
  t:shows("Best " .. require("ui").digits(9000000))
  score_and_lose(t)
  t:equal(takt.save.read("scores").best, 9000000)
end)
