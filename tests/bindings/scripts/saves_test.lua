local check = require "check"
local test = {}

local function assert_identical(a, b)
  assert(type(a) == type(b) and math.type(a) == math.type(b))
  if type(a) ~= "table" then
    assert(a == b and (a ~= 0 or 1 / a == 1 / b) or a ~= a and b ~= b, tostring(a) .. " is not " .. tostring(b))
    return
  end
  assert(getmetatable(a) == getmetatable(b))
  for key, value in next, a do assert_identical(value, rawget(b, key)) end
  for key in next, b do assert(rawget(a, key) ~= nil) end
end

local SCALARS = {
  true, false, 0, 0.0, -0.0, 1, 1.0, -1, 2, 3, 0.1, 2 ^ 53, 5e-324, math.maxinteger, math.mininteger, math.huge,
  -math.huge, "", "1", "a", "a\0b", "\xff\xfe", "é", ("long"):rep(100),
}

local function random_value(depth)
  local roll = math.random(10)
  if roll == 1 then return math.random(0) end
  if roll == 2 then return (string.unpack("d", string.pack("j", math.random(0)))) end
  if roll == 3 then return takt.vec2(math.random(), math.random()) end
  if roll < 7 or depth == 0 then return SCALARS[math.random(#SCALARS)] end
  local data = {}
  for i = 1, math.random(0, 4) do data[i] = random_value(depth - 1) end
  for _ = 1, math.random(0, 4) do data[SCALARS[math.random(#SCALARS)]] = random_value(depth - 1) end
  return data
end

local function round_trip(data)
  takt.save.write("slot", data)
  return takt.save.read("slot")
end

function test.any_plain_data_comes_back_from_a_save_exactly()
  assert_identical(SCALARS, round_trip(SCALARS))
  for _ = 1, 300 do
    local data = { random_value(4), nan = 0 / 0, empty = {}, color = takt.color("#336699") }
    assert_identical(data, round_trip(data))
  end
end

function test.a_save_keeps_vectors_live_handles_and_decoded_json()
  takt.component("body", { speed = takt.vec2(3, 4) })
  local body = takt.entity():add("body"):get("body")
  check.same(round_trip(body).speed:length(), 5)
  check.same(round_trip({ body.speed })[1] * 2, { 6, 8 })
  check.same(takt.json.encode(round_trip(takt.json.decode("[{},[],null]"))), "[{},[],null]")
end

function test.what_a_save_cannot_hold_is_refused_with_its_path()
  takt.save.write("slot", { kept = true })
  local function refused(part, data) check.refused(part, takt.save.write, "slot", data) end
  refused("inventory[3].owner is an entity", { inventory = { 1, 2, { owner = takt.entity() } } })
  refused('hooks["on hit"] is a function', { hooks = { ["on hit"] = print } })
  refused("[1] is a coroutine", { coroutine.create(print) })
  refused("seen has a key that is an entity", { seen = { [takt.entity()] = true } })
  refused("the table has a key that is a table", { [{}] = true })
  refused("data must be a table", 5)
  local ring = { next = {} }
  ring.next.next = ring
  refused("ring.next.next leads back to ring", { ring = ring })
  check.same(takt.save.read("slot"), { kept = true })
end

function test.a_save_has_limits_on_depth_size_and_name()
  local deep = {}
  for _ = 2, 100 do deep = { deep } end
  assert_identical(deep, round_trip(deep))
  check.refused("more than 100 deep", takt.save.write, "slot", { deep })
  local wide = { ("x"):rep(1 << 20) }
  for _ = 1, 40 do wide = { wide, wide } end
  check.refused("at most 16 MB", takt.save.write, "slot", wide)
  check.refused("1 to 64 bytes", takt.save.write, "", {})
  check.refused("1 to 64 bytes", takt.save.read, ("x"):rep(65))
end

function test.slots_are_listed_and_deleted_and_each_read_is_a_copy()
  assert(takt.save.read("b") == nil)
  takt.save.write("b", { n = 1 })
  takt.save.write("a", {})
  takt.save.read("b").n = 2
  check.same({ takt.save.list(), takt.save.read("b") }, { { "a", "b" }, { n = 1 } })
  takt.save.delete("b")
  takt.save.delete("never")
  check.same({ takt.save.list(), takt.save.read("b") }, { { "a" } })
end

function test.settings_have_defaults_for_what_is_missing_or_mistyped()
  local defaults = { volume = 0.8, music = true, keys = { jump = "Space", fire = "KeyX" }, recent = { "a", "b" } }
  takt.save.read("settings", defaults).keys.jump = "changed"
  check.same(defaults.keys.jump, "Space")
  takt.save.write("settings", { volume = "loud", music = false, keys = { jump = "KeyW" }, recent = {}, more = 1 })
  check.same(takt.save.read("settings", defaults),
    { volume = 0.8, music = false, keys = { jump = "KeyW", fire = "KeyX" }, recent = {}, more = 1 })
end

function test.an_older_save_is_migrated_and_a_newer_one_refused()
  takt.save.set_version(3, function(data, version, slot) return { cents = data.gold * 100, version, slot } end)
  takt.save.write("old", { gold = 2 }, 1)
  takt.save.write("new", {}, 4)
  check.same(round_trip(takt.save.read("old")), { cents = 200, 1, "old" })
  local data, cause = takt.save.read("new")
  assert(data == nil and cause:find("newer version of the game (4, and this is 3)", 1, true))
end

function test.a_drawing_hook_can_read_a_save_but_not_write_it()
  takt.save.write("slot", { 7 })
  check.drawing(function()
    check.same(takt.save.read("slot"), { 7 })
    check.refused("while it is drawn", takt.save.write, "slot", {})
    check.refused("while it is drawn", takt.save.delete, "slot")
  end)
end

function test.the_parts_of_a_date_agree_with_os_date()
  check.same({ takt.clock.now(), takt.clock.date().year, takt.clock.locale() }, { 946684800, 2000, "en-US" })
  for time = -9000000000, 9000000000, 7777777 do
    local ours, stock = takt.clock.date_at(time, -3600), os.date("!*t", time - 3600)
    check.same({ ours.year, ours.month, ours.day, ours.hour, ours.minute, ours.second, ours.weekday % 7 + 1 },
      { stock.year, stock.month, stock.day, stock.hour, stock.min, stock.sec, stock.wday })
    check.same(ours.year_day, stock.yday)
  end
  check.refused("a million years", takt.clock.date_at, math.maxinteger)
end

return test
