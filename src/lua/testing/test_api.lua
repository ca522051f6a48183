-- takt.test, and the `t` that a test gets. testing.d.lua describes them. It gives the functions that script.c calls.

---@type table<string, function>, table<string, function>
local host, values = ...

local show = values.show
local MAX_NAME_BYTES, MAX_WHOLE, WAIT_SECONDS = 200, 1 << 30, 10

---@type { name: string, options: table, body: function, place: string }[]
local tests = {}
local thread, resume

-- Checking arguments

---@param ok any
---@param what string Such as "t:tick takes a whole number".
---@param value any
local function demand(ok, what, value)
  if not ok then error(("%s, not %s"):format(what, show(value))) end
end

---@param value any
---@param low integer
---@param high? integer
---@return boolean
local function is_whole(value, low, high)
  return type(value) == "number" and value % 1 == 0 and value >= low and value <= (high or MAX_WHOLE)
end

---@param value any
---@return boolean
local function is_finite(value) return type(value) == "number" and math.abs(value) <= MAX_WHOLE end

---@param what string
---@param options any
---@param ... string The names that it may have.
local function check_options(what, options, ...)
  demand(type(options) == "table", what .. " takes its options as a table", options)
  for key in pairs(options) do
    local known = false
    for _, name in ipairs { ... } do known = known or key == name end
    if not known then error(('%s has no option "%s"%s'):format(what, key, host.suggest(tostring(key), ...))) end
  end
end

-- Declaring

---Where the test's own code stands.
---@return string
local function place()
  local engine = debug.getinfo(1, "S").source
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if frame.what ~= "C" and frame.source ~= engine then return frame.short_src .. ":" .. frame.currentline end
  end
  return ""
end

---@param options table
local function check_start(options)
  check_options("takt.test", options, "args", "seed", "input", "saves", "save_version")
  demand(options.seed == nil or math.type(options.seed) == "integer", "seed is an integer", options.seed)
  demand(options.input == nil or type(options.input) == "string", "input is a file's path", options.input)
  demand(options.saves == nil or type(options.saves) == "table", "saves is a table of slots", options.saves)
  demand(is_whole(options.save_version or 1, 1), "save_version is a whole number from 1", options.save_version)
  demand(options.args == nil or type(options.args) == "table", "args is a list of strings", options.args)
  for key, word in pairs(options.args or {}) do
    demand(math.type(key) == "integer" and type(word) == "string", "args is a list of strings", options.args)
  end
end

---@diagnostic disable-next-line: duplicate-set-field
function takt.test(name, options, body)
  if thread then error("takt.test cannot be called from inside a test") end
  if body == nil then options, body = {}, options end
  demand(type(name) == "string" and name:find("^%C+$") and #name <= MAX_NAME_BYTES,
    ("takt.test takes a name of one line and at most %d bytes first"):format(MAX_NAME_BYTES), name)
  demand(type(body) == "function", "takt.test takes a function last", body)
  check_start(options)
  for _, other in ipairs(tests) do
    if other.name == name then error(("this file has a test %s already; rename one"):format(show(name))) end
  end
  tests[#tests + 1] = { name = name, options = options, body = body, place = place() }
  host.declare(name)
end

-- Waiting for the host

local is_waiting = false

---@param need function
---@param ... any
local function await(need, ...)
  if coroutine.running() ~= thread then
    error("only the test itself can wait for the game, and not a callback or a coroutine that it has started")
  end
  need(place(), ...)
  is_waiting = true
  local refusal = coroutine.yield()
  is_waiting = false
  if refusal then error(refusal) end
end

---@param seconds any
---@param what string
---@return integer
local function ticks_in(seconds, what)
  demand(is_finite(seconds) and seconds >= 0, what .. " takes a number of seconds", seconds)
  return math.ceil(seconds * takt.tick_rate() - 1e-6)
end

---@param problem string
---@param note any
local function fail(problem, note) error(note and ("%s: %s"):format(note, problem) or problem) end

-- The methods

local test = {}

function test.tick(_, count)
  demand(count == nil or is_whole(count, 0), "t:tick takes a whole number of ticks", count)
  await(host.need_ticks, count or 1)
end

function test.wait(_, seconds) await(host.need_ticks, ticks_in(seconds, "t:wait")) end

function test.wait_until(_, condition, seconds)
  demand(type(condition) == "function", "t:wait_until takes a function", condition)
  local limit = ticks_in(seconds or WAIT_SECONDS, "t:wait_until")
  for waited = 0, limit do
    local result = condition()
    if result then return result end
    if waited < limit then await(host.need_ticks, 1) end
  end
  error(("the condition was still false after %s s of the game (%d ticks); t:wait_until(condition, seconds) can " ..
    "wait longer"):format(seconds or WAIT_SECONDS, limit))
end

---@param kind "down"|"up"
---@param key any
local function send_key(kind, key)
  demand(type(key) == "string", 'a key is a name such as "Space"', key)
  host.send_input(kind, key)
end

function test.hold(t, key, ticks)
  demand(ticks == nil or is_whole(ticks, 1), "t:hold takes a whole number of ticks from 1", ticks)
  send_key("down", key)
  if not ticks then return end
  t:tick(ticks)
  send_key("up", key)
end

function test.release(_, key) send_key("up", key) end

function test.press(t, ...)
  demand(select("#", ...) > 0, "t:press takes a key", nil)
  for i = 1, select("#", ...) do t:hold(select(i, ...), 1) end
end

function test.move(_, x, y)
  demand(is_finite(x) and is_finite(y), "the pointer's place is two numbers", { x, y })
  host.send_input("pointer", x, y)
end

function test.click(t, x, y, button)
  t:move(x, y)
  t:press(button or "MouseLeft")
end

function test.scroll(t, notches)
  demand(is_finite(notches), "t:scroll takes a number of notches", notches)
  host.send_input("wheel", 0, notches)
  t:tick()
end

function test.blur(t)
  host.send_input("blur")
  t:tick()
end

function test.find(_, name)
  demand(type(name) == "string", "t:find takes the name of an entity or a component", name)
  local named, names = takt.find(name), {}
  if named then return named end
  for _, component in ipairs(takt.components()) do
    if component.name == name then
      return takt.entities(name)[1] or error(("no entity has the component %s"):format(show(name)))
    end
    names[#names + 1] = component.name
  end
  for entity in takt.each() do names[#names + 1] = #names < 1000 and entity:name() or nil end
  error(("no entity or component is named %s%s"):format(show(name), host.suggest(name, table.unpack(names))))
end

function test.output(t)
  t:tick(0) -- for what was printed since the last tick
  return host.printed()
end

function test.has_quit(t)
  t:tick(0)
  return host.has_quit()
end

function test.check(_, value, note)
  if not value then fail("expected a true value, but it is " .. show(value), note) end
  return value
end

function test.equal(_, actual, expected, note)
  local difference = values.difference(actual, expected, 0)
  if difference then fail("the values differ" .. difference, note) end
end

function test.differs(_, actual, other, note)
  if not values.difference(actual, other, 0) then fail("expected anything but " .. show(other), note) end
end

function test.near(_, actual, expected, tolerance, note)
  tolerance = tolerance or 0.001
  demand(is_finite(tolerance) and tolerance >= 0, "t:near takes a tolerance of 0 or more", tolerance)
  local difference = values.difference(actual, expected, tolerance)
  if difference then fail(("the values differ by more than %s%s"):format(tolerance, difference), note) end
end

for name, holds in pairs { above = function(a, b) return a > b end, below = function(a, b) return a < b end } do
  test[name] = function(_, actual, limit, note)
    demand(type(limit) == "number", ("t:%s takes a number as the limit"):format(name), limit)
    if type(actual) == "number" and holds(actual, limit) then return end
    fail(("expected a number %s %s, but it is %s"):format(name, show(limit), show(actual)), note)
  end
end

function test.shows(_, part)
  demand(type(part) == "string", "t:shows takes a string", part)
  local shown, seen = {}, { [""] = true }
  for _, text in takt.each("text") do
    if text.alpha > 0 and text.text:find(part, 1, true) then return end
    if text.alpha > 0 and not seen[text.text] then shown[#shown + 1], seen[text.text] = text.text, true end
  end
  error(("no text has %s in it\n  the texts: %s"):format(show(part), show(shown)))
end

function test.printed(t, part)
  demand(type(part) == "string", "t:printed takes a string", part)
  local output = t:output()
  if output:find(part, 1, true) then return end
  error(("the game has not printed %s\n  its output ends: %s"):format(show(part), show(output:sub(-300))))
end

function test.screen(_, name, options)
  demand(type(name) == "string" and name:find("^[%w_\x80-\xFF][%w_ .\x80-\xFF-]*$") and #name <= MAX_NAME_BYTES,
    "t:screen takes a name of letters, digits, spaces, - and _", name)
  options = options or {}
  check_options("t:screen", options, "area", "color", "shift", "pixels")
  local area, color, shift, pixels = options.area, options.color or 12, options.shift or 1, options.pixels or 4
  demand(is_whole(color, 0, 255), "color is a whole number from 0 to 255", color)
  demand(is_whole(shift, 0, 4), "shift is a whole number from 0 to 4", shift)
  demand(is_whole(pixels, 0), "pixels is a whole number", pixels)
  demand(area == nil or type(area) == "table" and is_whole(area[1], 0) and is_whole(area[2], 0) and
    is_whole(area[3], 1) and is_whole(area[4], 1), "area is { x, y, width, height } in whole pixels", area)
  await(host.need_screen, (name:gsub("%.png$", "")), color, shift, pixels, table.unpack(area or {}, 1, 4))
end

---@return takt.Test
local function new_tester()
  local t, names = {}, {}
  for name, method in pairs(test) do
    names[#names + 1] = name
    t[name] = function(self, ...)
      if self ~= t then error(("call it with a colon, as t:%s(...)"):format(name)) end
      return method(t, ...)
    end
  end
  return setmetatable(t, {
    __index = function(_, name)
      error(("a test has no t:%s%s"):format(name, host.suggest(tostring(name), table.unpack(names))))
    end,
  })
end

-- For the host

local driver = {}

---@param number integer
function driver.prepare(number)
  local options = tests[number].options
  if next(options) then host.set_start(options.seed, options.input, table.unpack(options.args or {})) end
  for slot, contents in pairs(options.saves or {}) do
    local ok, message = pcall(takt.save.write, slot, contents, options.save_version)
    if not ok then error(tests[number].place .. ": " .. tostring(message), 0) end
  end
end

local has_ended = false

---@param number integer
---@param refusal? string
function driver.resume(number, refusal)
  resume = resume or coroutine.wrap(function()
    thread = coroutine.running()
    tests[number].body(new_tester())
    has_ended = true
  end)
  resume(refusal)
  if not is_waiting and not has_ended then error("a test cannot yield by itself; wait with t:tick or t:wait") end
end

return driver
