-- Every math function and operator, to the last bit, on ordinary numbers and on those at the edges.
local digest = require "digest"

local edges = { 0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 10.0, 710.0, -745.0, 1e22, 1e308, 5e-324, 2 ^ 63, 1 / 0, -1 / 0, 0 / 0 }
local unary = {
  "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log", "sqrt", "floor", "ceil", "abs", "modf", "deg", "rad",
  "tointeger",
}

---@type [string, fun(a: number, b: number): any][]
local binary = {
  { "^", function(a, b) return a ^ b end },
  { "%", function(a, b) return a % b end },
  { "//", function(a, b) return a // b end },
  { "multiply and add", function(a, b) return a * b + a end },
  { "fmod", math.fmod },
  { "atan", math.atan },
  { "log", math.log },
  { "min", math.min },
  { "max", math.max },
  { "length", function(a, b) return takt.vec2(a, b):length() end },
}

---@param ok boolean
---@param first any
---@param second any
---@return string
local function exactly(ok, first, second)
  return ("%s %q %q"):format(ok, first, second)
end

---@param report fun(label: string, ...: any)
return function(report)
  local values = table.move(edges, 1, #edges, 1, {})
  for i = #values + 1, 400 do values[i] = (math.random() * 2 - 1) * 4.0 ^ math.random(-3, 8) end

  for _, name in ipairs(unary) do
    local results = {}
    for i, value in ipairs(values) do results[i] = exactly(pcall(math[name], value)) end
    report(name, results[#results], digest(results))
    takt.wait()
  end
  for _, entry in ipairs(binary) do
    local results = {}
    for i = 1, 32 do
      for j = 1, 32 do results[#results + 1] = exactly(pcall(entry[2], values[i], values[j])) end
    end
    report(entry[1], results[#results], digest(results))
    takt.wait()
  end

  local x = 0.3 -- chaos: one wrong bit anywhere changes every digit
  for i = 1, 5000 do x = math.abs(math.sin(x * 37 + i) + math.log(x + 1.5) ^ 1.7) end
  report("chaos", ("%a"):format(x))
  report("integers", math.mininteger // -1, math.mininteger % -1, -7 // 2, -7 % 2, 1 << 64, -1 >> 1, 1 << 32)
end
