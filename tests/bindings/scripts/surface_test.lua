-- The whole API, as api.json lists it.
local check = require "check"
local test = {}

local functions, types = {}, {}
for _, entry in ipairs(takt.json.decode(takt.files.read("data/api.json")).lua) do
  if entry.kind ~= "function" then
    types[entry.name] = entry
  elseif entry.name ~= "takt.test" and not entry.name:find("^test:") then -- those exist only under `takt test`
    functions[#functions + 1] = entry
  end
end

local function nothing() end

local function pick(list) return list[math.random(#list)] end

--- Good values by the name of their type. Entities and tasks die as the calls go on.
local function make_samples(round)
  local item = { type = "record", fields = { label = "", tags = { type = "list", of = "string" } } }
  takt.component("bag", {
    n = { default = 1, min = 0, max = 9 }, label = "", at = { 0, 0 }, who = { type = "entity" },
    items = { type = "list", of = item },
  })
  takt.behavior("busy", { properties = { n = 1 }, on_update = nothing, on_destroy = nothing })
  takt.scene.define("bag", {})
  local image = takt.create_image("a.png", 4, 4, ("rgba"):rep(16))
  local samples = {
    number = { 0, 1, -1, 0.5, 2, 100 }, integer = { 0, 1, 2, 4 }, boolean = { true, false }, ["function"] = { nothing },
    string = { "bag", "!bag", "busy", "shape", "sprite", "text", "camera2d", "transform2d", "transform3d", "a.png",
      "a.png:2x2", "a.png:2x2#1", "sheet.json", "KeyA", "data", "data/bytes.bin", "#fff", "[1]", "a=1", "n" .. round },
    table = { {}, { n = 2 }, { items = { { label = "x", tags = { "y" } } } }, { radius = 2 }, { position = { 1, 2 } } },
    sprite = { takt.sprite { image = image } }, text = { takt.text { text = "a" } }, camera = { takt.camera() },
    shape = { takt.shape { rect = { 1, 1 } }, takt.shape { polygon = { { 0, 0 }, { 1, 0 }, { 0, 1 } } } },
    asset = { image, image:grid { cell_width = 2 } }, owner = { takt.owner.project() },
    system = { takt.system("system" .. round, nothing) }, task = { takt.after(1, nothing) },
    vec2 = { takt.vec2(1, 2) }, vec3 = { takt.vec3(1, 2, 3) }, quat = { takt.quat.identity() },
    color = { takt.color("#123") }, affine = { takt.affine.identity() }, mat4 = { takt.mat4.identity() },
  }
  local holder = takt.entity { x = 1, y = 1 }:add("bag", samples.table[3]):add("busy")
  local bag = holder:get("bag")
  samples.entity = { holder, takt.entity(), takt.entity { z = 1 }, samples.sprite[1], samples.shape[2] }
  samples.handle = { bag, bag.at, bag.items, bag.items[1], bag.items[1].tags, samples.shape[2]:get("shape").points,
    takt.resource("stock", { n = 1, label = "" }) }
  return samples
end

local function find_function(name, samples)
  local receiver, method = name:match("^(%w+):(.+)")
  if receiver then return samples[receiver][1][method], receiver end
  local found = _G
  for part in name:gmatch("[^.]+") do found = found[part] end
  return found
end

function test.all_that_is_declared_exists_and_all_that_exists_is_declared()
  local samples, declared = make_samples(0), {}
  for _, entry in ipairs(functions) do
    assert(type(find_function(entry.name, samples)) == "function", entry.name)
    declared[entry.name] = true
  end
  local function visit(path, module)
    for name, value in next, module do
      if type(value) == "table" then visit(path .. "." .. name, value) end
      assert(type(value) ~= "function" or declared[path .. "." .. name], path .. "." .. name .. " has no stub")
    end
  end
  visit("takt", takt)
end

local loop = {}
loop[1], loop.of = loop, loop
local ODD = { 0 / 0, math.huge, -math.huge, 1e38, -1e38, 1e300, 1e-45, math.maxinteger, math.mininteger, 1 << 31,
  (1 << 31) - 1, -(1 << 31), 65536, "", "\0", "\xff\xfe", "%s%n", "../x", ("x"):rep(5000), {}, { {} }, loop,
  { 0 / 0, 1 }, { 1e38, -1e38 }, { [2] = 1 }, { [true] = 1 }, nothing, coroutine.create(nothing), takt.json.null,
  setmetatable({}, { __index = error, __len = error, __tostring = error }) }
local KINDS = { "number", "integer", "boolean", "string", "table", "entity", "asset", "owner", "system", "task", "vec2",
  "vec3", "quat", "color", "affine", "mat4", "handle" }

--- Mostly a value of the declared type, so that calls get past their first check.
local function random_value(declared, samples, depth)
  local roll = math.random(20)
  if roll == 1 or depth > 4 then return nil end
  if roll <= 3 then return pick(ODD) end
  local options = {}
  declared = declared:gsub("^fun%(.*", "function"):gsub("[()]", "")
  for option in declared:gmatch("[^|]+") do options[#options + 1] = option end
  local name, value = pick(options), {}
  local entry, good = types[name], samples[name:gsub("^takt%.", ""):gsub("Like$", ""):lower()]
  if roll == 4 then return pick(samples[pick(KINDS)]) end
  if good then return pick(good) end
  if name:find("%[%]$") then
    for i = 1, math.random(0, 4) do value[i] = random_value(name:sub(1, -3), samples, depth + 1) end
  elseif name == "takt.Properties" then
    for _, key in ipairs { "n", "label" } do value[key] = random_value("takt.Property", samples, depth + 1) end
  elseif entry and entry.kind == "alias" and #entry.members > 0 then
    return pick(entry.members).name:sub(2, -2)
  elseif entry then
    for _, field in ipairs(entry.members) do
      if math.random(4) == 1 then value[field.name:gsub("?", "")] = random_value(field.type, samples, depth + 1) end
    end
  else
    return pick(samples[pick(KINDS)])
  end
  return value
end

local function call_at_random(entry, samples)
  local call, receiver = find_function(entry.name, samples)
  local arguments, count = { receiver and random_value(receiver, samples, 0) }, receiver and 1 or 0
  for _, parameter in ipairs(entry.members) do
    count = count + 1
    arguments[count] = random_value(parameter.type, samples, 0)
  end
  local ok, message = pcall(call, table.unpack(arguments, 1, count))
  assert(ok or type(message) == "string" and message ~= "", entry.name)
  return ok
end

local KEYS = { "n", "label", "at", "who", "items", "tags", "x", "length", 0, 1, 2, 3, 1.5, 1 << 40, true }
local USES = {
  function(a, key) return a[key] end, function(a, key, b) a[key] = b end, function(a, _, b) return a + b, a / b end,
  function(a, _, b) return a * b end, function(a, _, b) return a == b, -a end, function(a) return #a, tostring(a) end,
  function(a) for _ in pairs(a) do end end, -- luacheck: ignore 542
  function(a, _, b) table.insert(a, b) end, function(a) table.remove(a, 1) end,
  function(a, key, b) return takt[pick { "vec2", "vec3", "quat", "color", "mat4" }](a, key, b) end,
}

local function use_at_random(samples)
  for _ = 1, 300 do
    local subject = pick(samples[pick { "handle", "handle", "handle", pick(KINDS) }])
    if type(subject) == "userdata" or getmetatable(subject) then
      pcall(pick(USES), subject, pick(KEYS), random_value("any", samples, 0))
    end
  end
end

function test.random_arguments_give_a_result_or_a_message()
  local older, succeeded = make_samples(0), {}
  local left_out = { ["takt.quit"] = true, ["takt.wait"] = true }
  for round = 1, 60 do
    local samples = make_samples(round)
    local function call_everything()
      for _, entry in ipairs(functions) do
        if left_out[entry.name] or call_at_random(entry, math.random(5) == 1 and older or samples) then
          succeeded[entry.name] = true
        end
      end
      use_at_random(samples)
      use_at_random(older)
    end
    call_everything()
    check.drawing(call_everything)
    for _, entity in ipairs(takt.entities()) do
      if round % 2 == 0 and entity:alive() then entity:destroy() end
    end
    older = samples
  end
  -- The test means little if calls stop at their first check. What succeeds in a frame is not remembered.
  local never = {}
  for _, entry in ipairs(functions) do
    if not succeeded[entry.name] then never[#never + 1] = entry.name end
  end
  assert(#never < #functions / 8, "these never succeeded: " .. table.concat(never, " "))
end

return test
