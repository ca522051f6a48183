---The top scene, and the depth of the stack.
---@return [string?, integer]
local function stack() return { takt.scene.peek(), takt.scene.depth() } end

takt.test("the title offers to play, and to quit", function(t)
  t:tick()
  t:screen("menu", { area = { 460, 360, 360, 60 } })
  t:press("ArrowUp", "Enter")
  t:check(t:has_quit())
end)

takt.test("the pause menu resumes, and leads back to the title", function(t)
  t:press("Enter", "Escape")
  t:equal(stack(), { "pause", 2 })
  t:press("Escape")
  t:equal(stack(), { "play", 1 })
  t:press("Escape", "ArrowUp", "Enter")
  t:equal(stack(), { "title", 1 })
end)

takt.test("losing focus pauses once, and nothing spawns meanwhile", function(t)
  t:press("ArrowDown", "Enter")
  t:hold("Escape")
  t:blur()
  t:wait(2.5)
  t:equal(stack(), { "pause", 2 })
  t:equal(takt.count("enemy"), 0)
end)
