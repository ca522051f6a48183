-- The order of `pairs`, for every kind of key, through growth and removal.
local digest = require "digest"

local builtins = { print, pairs, next, type, math.sin, string.rep, table.sort, takt.wait, takt.quit, utf8.char }

---@type [string, fun(i: integer): any][]
local kinds = {
  { "short strings", function(i) return "key" .. i end },
  { "long strings", function(i) return ("é"):rep(30) .. i end },
  { "integers", function(i) return i * 0x9e3779b97f4a7c15 end },
  { "floats", function(i) return (i + 0.5) * 7.3 ^ (i % 60 - 30) end },
  { "tables", function() return {} end },
  { "closures", function(i) return function() return i end end },
  { "coroutines", function() return coroutine.create(print) end },
  { "builtins", function(i) return builtins[i % #builtins + 1] end },
  { "vectors", function(i) return takt.vec2(i, -i) end },
  { "entities", function(i) return takt.shape { circle = 2, x = i, y = i } end },
}

---@param map table
---@return string
local function order_of(map)
  local values = {}
  for _, value in pairs(map) do values[#values + 1] = tostring(value) end
  return table.concat(values, ",", 1, math.min(8, #values)) .. " " .. digest(values)
end

---@param report fun(label: string, ...: any)
return function(report)
  ---@type table<any, any>
  local mixed = { [true] = "true", [false] = "false" }
  for _, kind in ipairs(kinds) do
    local name, make = kind[1], kind[2]
    local map = {}
    for round = 1, 3 do
      for i = round * 100, round * 100 + 99 do
        local key = make(i)
        map[key], mixed[key] = i, i
      end
      for key in pairs(map) do
        if math.random(3) == 1 then map[key] = nil end
      end
      report(name, order_of(map))
      takt.wait()
    end
  end
  report("mixed", order_of(mixed))
  report("names of objects", {}, print, coroutine.create(print), ("%p"):format("text"))

  for _, library in ipairs { _G, takt, math, string } do
    local names = {}
    for name in pairs(library) do names[#names + 1] = name end
    report("library", names[1], digest(names))
  end

  local holes, borders = {}, {}
  for i = 1, 500 do
    holes[math.random(64)] = i % 3 > 0 or nil
    borders[i] = tostring(#holes)
  end
  report("borders", digest(borders))
end
