local check = require "check"
local same, refused = check.same, check.refused
local test = {}

function test.an_entity_has_a_transform_only_when_given_a_pose()
  assert(not takt.entity():has("transform2d") and not takt.entity { name = "a" }:has("transform2d"))
  same({ takt.entity { x = 1, y = 2 }:position() }, { 1, 2 })
  same({ takt.entity { x = 1, y = 2, z = 3 }:position() }, { 1, 2, 3 })
  same({ takt.entity { scale = 2 }:scale() }, { 2, 2 })
  refused("has no transform2d", function() takt.entity():translate(1, 1) end)
end

function test.a_pose_changes_in_2d()
  local parent = takt.entity { x = 10, y = 0 }
  local child = takt.entity { x = 1, y = 0, parent = parent }
  takt.wait()
  parent:translate(5, 0.5)
  parent:rotate(math.pi / 2)
  same({ child:world_position() }, { 15, 1.5 })
  takt.wait()
  parent:set_position(0, 1)
  takt.wait()
  same(child:world_affine():point { 0, 0 }, { 0, 2 })
  same({ parent:forward() }, { 0, 1 })
  parent:look_at(-5, 1)
  same(math.abs(parent:rotation()), math.pi)
  same(parent:children(), { child })
  child:set_parent(nil)
  same({ child:world_position() }, { 1, 0 })
end

function test.a_pose_changes_in_3d()
  local entity = takt.entity { z = 5 }
  entity:set_position(1, 2)
  entity:translate(0, 0, 1)
  same({ entity:position() }, { 1, 2, 6 })
  same({ entity:forward() }, { 0, 1, 0 })
  entity:set_scale(3)
  same(entity:world_matrix() * { 1, 0, 0 }, { 4, 2, 6 })
end

function test.a_pose_refuses_what_is_not_a_finite_number()
  local entity = takt.entity { x = 1, y = 2 }
  for _, method in ipairs { "translate", "set_position" } do
    refused("NaN or infinity", entity[method], entity, 0 / 0, 0)
    refused("NaN or infinity", entity[method], entity, 0, 1e300)
    refused('y must be a number, not "2"', entity[method], entity, 1, "2")
    refused("y must be a number, not nil", entity[method], entity, 1)
    refused("called with a colon", entity[method], 1, 2)
    refused("called with a colon", entity[method], takt.owner.project(), 1, 2)
  end
  same({ entity:position() }, { 1, 2 })
end

function test.an_entity_is_one_key_wherever_it_comes_from()
  local entity = takt.entity { name = "hero" }
  local seen = { [entity] = true }
  assert(seen[takt.find("hero")] and seen[takt.entities()[1]] and takt.find("nobody") == nil)
end

function test.a_stale_id_fails_and_leaves_its_successor_alone()
  local old = takt.shape { circle = 1 }
  local shape = old:get("shape")
  old:destroy()
  assert(not old:alive() and old:position() == 0)
  takt.wait()
  local new = takt.shape { circle = 2 }
  assert(old ~= new)
  for method, arguments in pairs {
    translate = { 1, 1 }, set_position = { 1, 1 }, position = {}, rotate = { 1 }, add = { "text" }, get = { "shape" },
    remove = { "shape" }, destroy = {}, set_radius = { 9 }, set_parent = { new }, name = {}, children = {},
  } do
    refused("destroyed", old[method], old, table.unpack(arguments))
  end
  refused("was destroyed", function() shape.radius = 9 end)
  same({ new:alive(), new:get("shape").radius, new:position() }, { true, 2, 0, 0 })
end

function test.a_constructor_that_fails_leaves_no_entity()
  local gone = takt.entity()
  gone:destroy()
  takt.wait()
  refused("destroyed", takt.shape, { circle = 1, parent = gone })
  refused("destroyed", takt.entity, { x = 1, parent = gone })
  same(takt.count(), 0)
end

function test.misspellings_get_a_suggestion()
  takt.component("health", { value = 1 })
  local entity = takt.entity():add("health")
  refused('did you mean "health"', entity.get, entity, "helth")
  refused('did you mean "health"', takt.each, "helth")
  refused('did you mean "value"', function() return entity:get("health").vlaue end)
  refused('did you mean "value"', entity.set, entity, "health", { valeu = 1 })
  refused('did you mean "translate"', function() entity:tranlsate(1, 1) end)
  refused('did you mean "Space"', takt.input.down, "space")
  refused('did you mean "screen"', takt.text, { pass = "scren" })
  refused('did you mean "parent"', takt.entity, { parnet = entity })
end

function test.each_honors_exclusions_and_changes_made_in_its_body()
  takt.component("n", { value = 0 })
  takt.component("hidden")
  local made, seen = {}, {}
  for i = 1, 6 do made[i] = takt.entity():add("n", { value = i }) end
  made[2]:add("hidden")
  for entity, n in takt.each("n", "!hidden") do
    seen[#seen + 1] = n.value
    if n.value == 1 then
      made[3]:destroy()
      made[4]:remove("n")
      made[5]:add("hidden")
      takt.entity():add("n", { value = 7 })
    end
    entity:remove("n")
  end
  same(seen, { 1, 6 })
  same({ takt.count("n"), takt.count("n", "hidden"), #takt.entities("n", "!hidden") }, { 3, 2, 1 })
end

function test.steady_loops_allocate_nothing()
  for i = 1, 500 do takt.shape { circle = i } end
  local function walk()
    for entity, pose, shape in takt.each("transform2d", "shape", "!text") do
      pose.position.x, shape.radius = pose.position.x + 1, shape.radius + 1
      entity:translate(entity:get("shape").alpha, takt.input.pointer() * 0)
      entity:set_alpha(0.5)
    end
    for _ in takt.each("shape") do
      for _ in takt.each("shape") do break end -- luacheck: ignore 512
    end
  end
  -- An object prints as its serial number, so two of them count those made in between.
  local function objects_made_by(call)
    local first, _, last = {}, call(), {}
    return tonumber(("%p"):format(last)) - tonumber(("%p"):format(first)) - 1
  end
  assert(objects_made_by(walk) > 500)
  walk()
  same(objects_made_by(walk), 0)
end

function test.writes_are_refused_while_drawing()
  local entity, score = takt.shape { circle = 1, x = 1, y = 2 }, takt.resource("score", { value = 0 })
  check.drawing(function()
    for _, write in ipairs {
      takt.entity,
      function() entity:translate(1, 1) end,
      function() entity:set_position(1, 1) end,
      function() entity:set_radius(5) end,
      function() entity:add("text") end,
      function() entity:destroy() end,
      function() entity:get("shape").radius = 5 end,
      function() entity:get("transform2d").position.x = 5 end,
      function() score.value = 5 end,
      function() takt.component("late") end,
      function() takt.set_time_scale(2) end,
    } do
      refused("while it is drawn", write)
    end
    same({ takt.count("shape"), entity:drawn_position() }, { 1, 1, 2 })
  end)
  same({ entity:get("shape").radius, score.value, entity:position() }, { 1, 0, 1, 2 })
end

function test.systems_are_listed_and_found()
  local first, second = takt.system("first", function() end), takt.system("second", function() end)
  same({ table.unpack(takt.systems(), #takt.systems() - 1) }, { first, second })
  same(takt.find_system("second"):name(), "second")
  first:remove()
  assert(takt.find_system("first") == nil)
end

function test.input_is_by_player()
  assert(takt.player(2).input.pressed("Space") and not takt.input.down("Space"))
  same({ takt.input.pointer() }, { 10, 20 })
  same({ takt.player(1).input.pointer_world() }, { 30, 40 })
  refused("from 1 to 16", takt.player, 17)
end

return test
