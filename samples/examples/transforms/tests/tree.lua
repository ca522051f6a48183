takt.test("a blossom moves with its branches, and stays put on its own", function(t)
  t:tick()
  local blossom = table.remove(takt.entities("sway")):children()[1]
  local before = { blossom:world_position() }
  t:wait(1)
  t:differs({ blossom:world_position() }, before)
  t:equal({ blossom:position() }, { 0, -165 })
  t:shows(("in the world: %.0f, %.0f"):format(blossom:world_position()))
end)
