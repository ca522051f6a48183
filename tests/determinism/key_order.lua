-- A game whose every step depends on the order of `pairs` over each kind of key, on when weak entries vanish, and on
-- closures and coroutines that live for many ticks.

local digest = 0

---@param value any
local function fold(value)
  for _, byte in utf8.codes(tostring(value)) do digest = digest * 1099511628211 + byte end
end

local builtins = { print, pairs, math.sin, string.rep, table.sort, takt.quit }
local makers = {
  function(n) return "name" .. n end,
  function(n) return string.rep("long", 20) .. n end,
  function() return {} end,
  function(n) return function() return n end end,
  function() return coroutine.create(fold) end,
  function(n) return takt.entity { x = n, y = 0 } end,
  function(n) return n / 7 + 0.5 ^ (n % 9) end,
  function(n) return n * 0x9e3779b97f4a7c15 end,
  function(n) return builtins[n % #builtins + 1] end,
}

local keys, made = {}, 0
local weak_keys, weak_values = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })

local function churn()
  for _ = 1, 12 do
    made = made + 1
    local key = makers[math.random(#makers)](made)
    keys[key], weak_keys[key], weak_values[made] = made, made, { key }
  end
  for key, value in pairs(keys) do
    fold(value)
    if math.random(16) == 1 then
      fold(key)
      keys[key] = nil
      if type(key) == "userdata" then key:destroy() end
    end
  end
  for _, value in pairs(weak_keys) do fold(value) end
  for key in pairs(weak_values) do fold(key) end
end

local function use_libraries(number)
  local list = {}
  for i = 1, 200 do list[i] = { rank = math.random(5), name = i } end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  fold(list[100].name)
  fold(string.format("%.17g %a %p %s", math.sin(number) ^ 3.3, math.exp(number / 100), list, 0 / 0))
  fold(#string.pack("!bTlsd", 1, 2, 3, "text", 0 / 0) + #string.rep("x", number * 9):gsub("x", "yz"))
end

takt.behavior("walker", {
  properties = { speed = { type = "number", default = 1 } },
  on_start = function(self)
    local words = string.gmatch(string.rep("one two three ", 9), "%a+")
    takt.coroutine(function()
      for word in words do
        fold(word)
        takt.wait(math.random() / 10)
      end
      self.entity:destroy()
    end, { entity = self.entity })
  end,
  on_update = function(self, frame) self.entity:translate(math.cos(frame.time) * self.speed, 0) end,
  on_destroy = function(self) fold(self.entity:position()) end,
})

takt.subscribe("spawn", function(speed) takt.entity({ x = 0, y = 0 }):add("walker", { speed = speed }) end)
takt.every({ ticks = 7 }, function() takt.emit("spawn", math.random() * 5) end)

takt.component("cargo", { label = { type = "string" }, weight = { type = "number", default = 1, min = 0 } })
takt.scene.define("dock", {
  on_enter = function(data)
    for name, weight in pairs(takt.json.decode(data)) do
      takt.shape({ circle = weight, x = weight, y = 0 }):add("cargo", { label = name, weight = weight })
    end
    takt.after(0.4, function() takt.scene.load("dock", { data = takt.json.encode { a = made, [tostring {}] = 2 } }) end)
  end,
  on_update = function()
    for entity, cargo in takt.each("cargo") do
      cargo.weight = cargo.weight + takt.vec2(entity:position()):length()
      weak_keys[cargo] = cargo.label
      fold(select(2, pcall(function() cargo.weight = -1 end)))
    end
  end,
})
takt.scene.load("dock", { data = '{ "salt": 3, "tea": 4.5 }' })

-- Comes and goes, so that the collector passes through each of its modes.
local ballast
local function move_ballast(number)
  if number == 90 then
    ballast = {}
    for i = 1, 60000 do ballast[i] = { i } end
  elseif number == 150 then
    fold(#ballast)
    ballast = nil
  elseif number == 200 then
    for i = 1, 500000 do weak_values[-(i % 50)] = { i } end
  end
end

takt.run {
  on_update = function(frame)
    churn()
    use_libraries(frame.number)
    move_ballast(frame.number)
    if frame.number % 100 == 0 then print(frame.number, digest) end
  end,
  on_render = function()
    for i = 1, 100 do keys[{}] = i + math.random() end
    fold("drawn")
  end,
}
