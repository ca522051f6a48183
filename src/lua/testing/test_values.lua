-- Comparing and showing the values in a test: plain ones, tables, vectors and live handles alike.

local MAX_DEPTH, MAX_SHOWN_DEPTH, MAX_SHOWN_ITEMS, MAX_SHOWN_BYTES = 64, 3, 12, 600

local values = {}

---A live handle's present contents, or a vector's numbers as a list. Any other value stays.
---@param value any
---@return any
local function plain(value)
  if type(value) ~= "userdata" and not getmetatable(value) then return value end
  local is_handle, copy = pcall(takt.copy, value)
  if is_handle then value = copy end
  if type(value) ~= "userdata" then return value end
  local is_list, list = pcall(function() return { table.unpack(value) } end)
  return is_list and #list > 0 and list or value
end

---@param key any
---@return boolean
local function is_name(key) return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil end

---The keys of the tables, once each: numbers in order, and then the rest by their text.
---@param ... table
---@return any[]
local function sorted_keys(...)
  local keys, seen = {}, {}
  for _, source in ipairs { ... } do
    for key in pairs(source) do
      if not seen[key] then keys[#keys + 1], seen[key] = key, true end
    end
  end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then return type(a) < type(b) end
    if type(a) == "number" then return a < b end
    return tostring(a) < tostring(b)
  end)
  return keys
end

---@param value any
---@param depth integer
---@return string
local function write(value, depth)
  value = plain(value)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  -- Two floats that differ must not look alike.
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth == MAX_SHOWN_DEPTH then return "{...}" end
  local keys, parts = sorted_keys(value), {}
  for i = 1, math.min(#keys, MAX_SHOWN_ITEMS) do
    local key = keys[i]
    local label = key == i and "" or is_name(key) and key .. " = " or "[" .. write(key, depth + 1) .. "] = "
    parts[i] = label .. write(value[key], depth + 1)
  end
  if #keys > #parts then parts[#parts + 1] = ("... %d more"):format(#keys - #parts) end
  return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param value any
---@return string
function values.show(value)
  local text = write(value, 0)
  if #text <= MAX_SHOWN_BYTES then return text end
  return text:sub(1, MAX_SHOWN_BYTES):gsub("[\xC0-\xFF][\x80-\xBF]*$", "") .. "..."
end

---@param actual any
---@param expected any
---@param tolerance number
---@param open table<any, any> The pairs of tables that are being compared, so that cycles end.
---@param depth integer
---@return string? path
---@return any actual
---@return any expected
local function compare(actual, expected, tolerance, open, depth)
  if rawequal(actual, expected) or open[actual] ~= nil and open[actual] == expected then return nil end
  local a, b = plain(actual), plain(expected)
  if type(a) == "number" and type(b) == "number" and tolerance > 0 and math.abs(a + 0.0 - b) <= tolerance then
    return nil
  end
  if type(a) ~= "table" or type(b) ~= "table" then return a ~= b and "" or nil, a, b end
  if depth == MAX_DEPTH then error(("tables nested more than %d deep cannot be compared"):format(MAX_DEPTH)) end
  open[actual] = expected
  for _, key in ipairs(sorted_keys(a, b)) do
    local path, inner_a, inner_b = compare(a[key], b[key], tolerance, open, depth + 1)
    if path then return (is_name(key) and "." .. key or "[" .. values.show(key) .. "]") .. path, inner_a, inner_b end
  end
  return nil
end

---Lines that show both values and the first place where they differ, or nil if they are alike.
---@param actual any
---@param expected any
---@param tolerance number
---@return string?
function values.difference(actual, expected, tolerance)
  local path, a, b = compare(actual, expected, tolerance, {}, 0)
  if not path then return nil end
  local text = ("\n  expected: %s\n  actual:   %s"):format(values.show(expected), values.show(actual))
  if path == "" then return text end
  return ("%s\n  %s is %s, not %s"):format(text, path, values.show(a), values.show(b))
end

return values
