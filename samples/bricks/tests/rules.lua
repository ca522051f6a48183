-- The game is in C. Its components and its resource are there for Lua under the same names.
local game = takt.resource("game")

takt.test("the paddle follows the pointer as far as the wall", function(t)
  t:click(640, 600)
  t:move(400, 600)
  t:tick()
  t:equal({ game.paddle:position() }, { 400, 664 })
  t:hold("ArrowLeft", 60)
  t:equal({ game.paddle:position() }, { 230, 664 })
end)

takt.test("a served ball breaks a brick and scores", function(t)
  t:press("Space")
  t:screen("wall", { area = { 176, 120, 220, 110 } })
  local bricks = takt.count("brick")
  t:press("Space")
  t:wait_until(function() return takt.count("brick") < bricks end)
  t:equal(game.score, 50)
end)

takt.test("three lost balls end the game", function(t)
  t:press("Space")
  for lives = 3, 1, -1 do
    t:equal(game.lives, lives)
    t:press("Space")
    t:find("ball"):set_position(640, 800)
    t:tick(2)
  end
  t:equal(takt.scene.peek(), "title")
end)
