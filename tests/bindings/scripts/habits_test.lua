local check = require "check"
local same, refused = check.same, check.refused
local test = {}

function test.a_number_serves_as_text()
  local label = takt.text { text = 42 }
  same(label:get("text").text, "42")
  label:set_text(1.5)
  same(label:get("text").text, "1.5")
end

function test.a_vector_serves_as_x_and_y()
  local entity = takt.entity { x = 1, y = 1 }
  entity:translate(takt.vec2(1, 2))
  entity:set_scale { 4, 5 }
  same({ { entity:position() }, { entity:scale() } }, { { 2, 3 }, { 4, 5 } })
  same({ takt.world_to_canvas { 3, 4 } }, { takt.world_to_canvas(3, 4) })
end

function test.a_missing_feature_is_nil()
  assert(takt.no_such_thing == nil and takt.draw.no_such_thing == nil)
end

function test.habits_from_elsewhere_are_told_what_to_write()
  for name, advice in pairs { update = "on_update", draw = "on_render", load = "on_start" } do
    refused(advice, function() takt[name] = print end) -- luacheck: ignore 122
  end
  refused("from 0 to 1", takt.shape, { circle = 1, fill = { 255, 128, 0 } })
  refused("{ width, height }", takt.shape, { rect = { w = 1, h = 1 } })
  refused('did you mean "fill"', takt.shape, { color = "#ffffff" })
  refused('did you mean "on_update"', takt.plugin, "p", { update = print })
  refused('did you mean "sheet.json"', takt.sprite, { image = "sheet" })
end

function test.repeating_nothing_takes_no_time()
  same({ string.rep("", math.maxinteger), string.rep("", 3, "-") }, { "", "--" })
end

return test
