takt.test("a fish shows a new frame every fourth tick, and twelve in all", function(t)
  local sprite = t:find("swim"):get("sprite")
  local first = sprite.image
  t:tick(4)
  t:differs(sprite.image, first)
  t:tick(44)
  t:equal(sprite.image, first)
  t:screen("tinted", { area = { 470, 228, 96, 64 } })
end)
