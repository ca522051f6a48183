local check = require "check"
local same, refused = check.same, check.refused
local test = {}

local EVERY_TYPE = {
  number = { type = "number", default = 0.1, min = 0, max = 10 },
  integer = { type = "integer", default = 1 << 60 },
  flag = true,
  label = "hi",
  mood = { type = "enum", choices = { "calm", "angry" }, default = "angry" },
  aim = { type = "vector", default = { 1, 2, 3 } },
  tint = "#ff0000",
  picture = { type = "asset" },
  target = { type = "entity" },
  path = { type = "list", of = "vec2", default = { { 1, 2 } } },
  slots = { type = "list", of = { type = "record", fields = { item = "none", count = 1 } } },
  stats = { type = "record", fields = { speed = 5 } },
}

local function add_every_type(fields)
  takt.component("all", EVERY_TYPE)
  local entity = takt.entity():add("all", fields)
  return entity:get("all"), entity
end

function test.every_type_has_its_default()
  local all = add_every_type()
  same(takt.copy(all), {
    number = 0.1, integer = 1 << 60, flag = true, label = "hi", mood = "angry", aim = { 1, 2, 3 },
    tint = { 1, 0, 0, 1 }, path = { { 1, 2 } }, slots = {}, stats = { speed = 5 },
  })
  assert(all.number == 0.1 and all.integer + 1 == (1 << 60) + 1)
end

function test.every_type_is_assigned_through_a_handle()
  local all, entity = add_every_type()
  local values = {
    number = 2, integer = -3, flag = false, label = ("é"):rep(99), mood = "calm", aim = { 4, 5, 6 },
    tint = { 0, 1, 0, 0.5 }, picture = takt.create_image("dot", 1, 1, "rgba"), target = entity,
    path = { { 3, 4 }, { 5, 6 } }, slots = { { item = "key", count = 2 } }, stats = { speed = 6 },
  }
  for name, value in pairs(values) do all[name] = value end
  same(takt.copy(entity:get("all")), values)
  same(takt.copy(takt.entity():add("all", all):get("all")), values)
  all.target, all.picture = nil, nil
  assert(all.target == nil and all.picture == nil)
end

function test.a_wrong_value_changes_nothing()
  local all, entity = add_every_type()
  local before = takt.copy(all)
  for name, value in pairs {
    number = 0 / 0, integer = 1.5, flag = 1, label = "a\0b", mood = "sad", aim = { 1, 2 }, tint = "red", target = 1,
    path = { { 1, 2 }, "x" }, slots = { { count = "x" } }, stats = { sped = 1 },
  } do
    refused(name, function() all[name] = value end)
    refused(name, entity.set, entity, "all", { label = "new", [name] = value })
  end
  same(takt.copy(all), before)
end

function test.a_range_refuses_an_add_and_clamps_a_write()
  refused("number must be at most 10, not 11", add_every_type, { number = 11 })
  local all, entity = add_every_type()
  all.number = -1
  same(all.number, 0)
  entity:set("all", { number = 50 })
  same({ all.number, all.label }, { 10, "hi" })
end

function test.a_list_works_with_the_table_library()
  local slots = add_every_type().slots
  for _, item in ipairs { "a", "b", "c" } do table.insert(slots, { item = item }) end
  table.insert(slots, 1, { item = "z", count = 9 })
  table.remove(slots, 2)
  slots[3].count = 4
  same(takt.copy(slots), { { item = "z", count = 9 }, { item = "b", count = 1 }, { item = "c", count = 4 } })
  local last = slots[3]
  slots[3] = nil
  same(last.item, "c")
  refused("it is a list of 2", function() slots[9] = {} end)
end

function test.a_handle_stays_with_its_value()
  local all, entity = add_every_type { slots = { { count = 3 }, { count = 1 }, { count = 2 } } }
  local slots, three = all.slots, all.slots[1]
  table.sort(slots, function(a, b) return a.count < b.count end)
  three.count = 4
  same({ slots[1].count, slots[2].count, slots[3].count }, { 1, 2, 4 })
  same({ table.remove(slots, 1).count, takt.copy(table.remove(slots)).count, #slots }, { 1, 4, 1 })
  all.path[2] = { 3, 4 }
  all.path[1], all.path[2] = all.path[2], all.path[1]
  same(takt.copy(all.path), { { 3, 4 }, { 1, 2 } })
  local old, point = all.aim, all.path[1]
  all.aim = all.aim + old
  all.aim.x = 9
  same({ old.x, (old + old).y, all.aim.x, all.aim.y }, { 1, 4, 9, 4 })
  entity:set("all", { path = {} })
  same(point.x, 3)
end

function test.random_list_edits_match_a_plain_table()
  takt.component("bag", { l = { type = "list", of = { type = "record", fields = { at = { type = "vec2" } } } } })
  local live, plain, held = takt.entity():add("bag"):get("bag").l, {}, {}
  for step = 1, 300 do
    local edit, i, j, x = math.random(5), math.random(#plain + 1), math.random(#plain + 1), math.random(999)
    for side, list in ipairs { live, plain } do
      if edit <= 2 or i > #list or j > #list then
        table.insert(list, i, { at = takt.vec2(x + step / 512, 0) })
        held[side] = list[i].at
      elseif edit == 3 then
        table.remove(list, i)
      elseif edit == 4 then
        list[i], list[j] = list[j], list[i]
      else
        table.sort(list, function(a, b) return a.at.x < b.at.x end)
      end
      held[side].y = step
    end
    same(takt.copy(live), plain)
    same(held[1].x, held[2].x)
  end
end

function test.set_clamps_a_behavior()
  takt.behavior("rotator", { properties = { speed = { default = 1, min = 0, max = 5 } } })
  same(takt.entity():add("rotator"):set("rotator", { speed = 99 }):get("rotator").speed, 5)
end

function test.a_value_can_be_assigned_from_its_own_parts()
  local all = add_every_type { slots = { { item = ("a"):rep(50) }, { item = "b" } } }
  all.slots = { all.slots[2], all.slots[1], all.slots[1] }
  all.slots[4] = all.slots[1]
  same({ all.slots[1].item, #all.slots[3].item, all.slots[4].item }, { "b", 50, "b" })
end

function test.a_handle_follows_its_row_as_the_table_moves()
  takt.component("n", { value = 0 })
  local first = takt.entity():add("n")
  local entity = takt.entity():add("n", { value = 2 })
  local n = entity:get("n")
  for _ = 1, 3000 do takt.entity():add("n") end
  first:remove("n")
  n.value = n.value + 1
  same(entity:get("n").value, 3)
  entity:remove("n")
  refused("was removed", function() return n.value end)
end

function test.a_listed_component_can_be_defined_again()
  add_every_type()
  local listed = table.remove(takt.components())
  same({ listed.name, listed.count, listed.is_behavior }, { "all", 1, false })
  same(listed.properties.number, EVERY_TYPE.number)
  takt.component("twin", listed.properties)
  same(table.remove(takt.components()).properties, listed.properties)
end

function test.a_wrong_definition_is_refused()
  local loop = { type = "list" }
  loop.of = loop
  refused('did you mean "number"', takt.component, "a", { x = { type = "numbr" } })
  refused('did you mean "default"', takt.component, "a", { x = { type = "number", defualt = 1 } })
  refused("min must be less than max", takt.component, "a", { x = { type = "number", min = 2, max = 1 } })
  refused("at most 1", takt.component, "a", { x = { default = 2, max = 1 } })
  refused("nest at most", takt.component, "a", { x = loop })
  refused("sprite", takt.component, "sprite", { x = 1 })
end

function test.a_resource_keeps_its_value_when_defined_again()
  takt.resource("score", { best = 1, names = { type = "list", of = "string" } }).best = 7
  table.insert(takt.resource("score").names, "Ada")
  same(takt.copy(takt.resource("score", { best = 1, names = { type = "list", of = "string" } })),
    { best = 7, names = { "Ada" } })
  refused('did you mean "score"', takt.resource, "scroe")
end

function test.a_behavior_is_its_self_in_get_set_and_each()
  takt.behavior("walker", { properties = { speed = 1 } })
  local entity = takt.entity():add("walker"):set("walker", { speed = 4 })
  for _, self in takt.each("walker") do self.extra = self.speed end
  same(entity:get("walker").extra, 4)
end

return test
