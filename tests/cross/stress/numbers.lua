-- Numbers to text and back: C libraries differ in rounding, exponents, hexadecimal floats and the names of infinity.
local digest = require "digest"

local edges = {
  0.0, -0.0, 0.5, 1.5, 2.5, 0.125, 0.1, 1 / 3, 1e15, 1e16, 1e21, 1e23, 1e100, 123456.7890125, 2 ^ 53, 2 ^ 63, 9.9999995,
  5e-324, 2.2250738585072014e-308, 1.7976931348623157e308, 1 / 0, -1 / 0, 0 / 0, -(0 / 0),
}
local float_formats = { "%s", "%g", "%.17g", "%e", "%.0f", "%.2f", "%+012.3f", "%#.3G", "%.40f", "%a", "%.2A", "%q" }
local integer_formats = { "%d", "%5.3i", "%-+21d", "%x", "%#X", "%o", "%q" }
local texts = {
  "0.1", "1e23", "9007199254740993", "9007199254740993.0", "9007199254740993.00000000000000000001", "-0", "-0.0",
  "9223372036854775807", "9223372036854775808", "0xffffffffffffffffff", "2.4703282292062327e-324",
  "2.4703282292062328e-324", "2.2250738585072011e-308", "1.7976931348623159e308", "1e999", "1e-999", "0x.8p1",
  "0x1.00000000000008p0", "0x1.000000000000081p0", "0x1p-1074", "0x1.8p-1074", " 12 ", "1e", "1,5", ".5", "5.", "inf",
  "nan", "1e+0005", "0x",
}

---@return number
local function random_float()
  return (string.unpack("d", string.pack("j", math.random(0) & ~(1 << 52))))
end

---@param format string
---@param values number[]
---@return string[]
local function formatted(format, values)
  local words = {}
  for i, value in ipairs(values) do words[i] = format:format(value) end
  return words
end

---@param report fun(label: string, ...: any)
return function(report)
  local floats, integers = {}, { 0, -1, math.maxinteger, math.mininteger, 1 << 31, 1 << 32 }
  for i = 1, 200 do
    floats[i] = i % 2 == 0 and random_float() or math.random(-100000, 100000) / 1000
    integers[#integers + 1] = math.random(0) >> math.random(0, 63)
  end
  for _, format in ipairs(float_formats) do
    report(format, table.unpack(formatted(format, edges)))
    report(format, digest(formatted(format, floats)))
    takt.wait()
  end
  for _, format in ipairs(integer_formats) do report(format, digest(formatted(format, integers))) end

  report("the # flag", ("%#.0o|%#5.0o|%#g|%#.2G|%#g"):format(0, 0, 999999.5, 9.96e-5, 0.5))
  for _, text in ipairs(texts) do report("reading " .. text, ("%q"):format(tonumber(text))) end
  for digits = 1, 25, 4 do
    local read = formatted("%." .. digits .. "e", floats)
    for i, text in ipairs(read) do read[i] = ("%q"):format(tonumber(text)) end
    report("reading digits", digits, digest(read))
    takt.wait()
  end

  local packed = {}
  for i, value in ipairs(edges) do packed[i] = string.pack("fdn", value, value, value) end
  report("packed", digest(packed), string.packsize("!bhilTjfd"), #string.pack("s", ""))
  report("date", os.date("!%Y-%m-%d %H:%M:%S %j %a", 4102444800), os.time { year = 2100, month = 14, day = -3 })
end
