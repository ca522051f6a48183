-- What a console's line sees, and how its results are written. Gives the environment and the writing function.

---@type table, fun(value: any): table?, fun(value: any): boolean
local registry, components_of, is_view = ...

local MAX_DEPTH, MAX_ITEMS, MAX_TEXT, WIDTH = 4, 40, 400, 88
local getupvalue, setupvalue = debug.getupvalue, debug.setupvalue

---Finds a local variable that one of the game's functions uses, searching outward from the engine.
---@param name string
---@return function? holder
---@return integer index
local function find_local(name)
  local queue, seen = { registry }, { [registry] = true }
  local function visit(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value], queue[#queue + 1] = true, value
    end
  end
  for _, holder in ipairs(queue) do
    if type(holder) == "table" then
      for _, value in next, holder do
        visit(value)
      end
    else
      for index = 1, 255 do
        local found, value = getupvalue(holder, index)
        if not found then break end
        if found == name then return holder, index end
        visit(value)
      end
    end
  end
  return nil, 0
end

local environment = setmetatable({}, {
  __index = function(_, name)
    local value = rawget(_G, name)
    if value ~= nil then return value end
    local holder, index = find_local(name)
    return holder and select(2, getupvalue(holder, index))
  end,
  __newindex = function(_, name, value)
    local holder, index = nil, 0
    if rawget(_G, name) == nil then
      holder, index = find_local(name)
    end
    if holder then
      setupvalue(holder, index, value)
    else
      rawset(_G, name, value)
    end
  end,
})

---@param value any
---@return string
local function plain(value)
  if math.type(value) == "float" then
    local text = ("%.7g"):format(value)
    return text:find("^-?%d+$") and text .. ".0" or text
  end
  if type(value) ~= "string" then return tostring(value) end
  local text = ("%q"):format(value:sub(1, MAX_TEXT)):gsub("\\\n", "\\n")
  return #value > MAX_TEXT and ("%s... (%d bytes)"):format(text, #value) or text
end

---Numbers come first, then names.
---@param a any
---@param b any
---@return boolean
local function in_order(a, b)
  if type(a) ~= type(b) then return type(a) < type(b) end
  if type(a) == "number" then return a < b end
  return tostring(a) < tostring(b)
end

---Joins parts with commas, as many to a line as fit.
---@param parts string[]
---@return string
local function fill_lines(parts)
  local text, room = parts[1], WIDTH - #parts[1]
  for index = 2, #parts do
    local part = parts[index]
    local fits = #part + 2 <= room
    text, room = text .. (fits and ", " or ",\n") .. part, (fits and room - 2 or WIDTH) - #part
  end
  return text
end

---@param value any
---@param depth integer
---@param open table<any, boolean> The tables that contain this one.
---@return string
local function describe(value, depth, open)
  local title, contents = "", is_view(value) and takt.copy(value) or value
  local components = depth == 0 and components_of(value)
  if components then
    title, contents = tostring(value) .. " ", components
  end
  local metatable = getmetatable(contents)
  if type(contents) ~= "table" or type(metatable) == "table" and rawget(metatable, "__tostring") then
    return plain(contents)
  end
  if open[value] then return "<cycle>" end
  if depth == MAX_DEPTH then return next(contents) == nil and "{}" or "{...}" end

  local keys, parts = {}, {}
  for key in next, contents do
    keys[#keys + 1] = key
  end
  table.sort(keys, in_order)
  open[value] = true
  local shown = math.min(#keys, depth > 1 and MAX_ITEMS // 3 or MAX_ITEMS)
  for index = 1, shown do
    local key = keys[index]
    local name = type(key) == "string" and key:find("^[%a_][%w_]*$") and key or "[" .. plain(key) .. "]"
    parts[index] = (key == index and "" or name .. " = ") .. describe(rawget(contents, key), depth + 1, open)
  end
  open[value] = nil
  if shown < #keys then parts[#parts + 1] = ("... %d more"):format(#keys - shown) end

  local line = table.concat(parts, ", ")
  if #parts == 0 then return title .. "{}" end
  if #line <= WIDTH and not line:find("\n") then return title .. "{ " .. line .. " }" end
  return title .. ("{\n" .. fill_lines(parts)):gsub("\n", "\n    ") .. "\n}"
end

return environment,
  function(...)
    local texts = {}
    for index = 1, select("#", ...) do
      texts[index] = describe((select(index, ...)), 0, {})
    end
    return table.concat(texts, ", ")
  end
