-- takt.save.read and takt.save.set_version.

---@type table, function, function, function
local save, read_as_it_is, copy, set_version = ...

local error, next, rawget, type = error, next, rawget, type

---@type function?
local migrate

---A list is one value, so that an item which the player removed stays removed.
---@param data table
---@param defaults table Its members move into `data`.
---@return table data
local function fill(data, defaults)
  for key, default in next, defaults do
    local value = rawget(data, key)
    if type(value) ~= type(default) then
      data[key] = default
    elseif type(default) == "table" and rawget(default, 1) == nil then
      fill(value, default)
    end
  end
  return data
end

---@param version integer
---@param hook? function
function save.set_version(version, hook)
  set_version(version, hook)
  migrate = hook
end

---@param slot string
---@param defaults? table
---@return table? data
---@return string? cause
function save.read(slot, defaults)
  local data, cause, old_version = read_as_it_is(slot, defaults)
  if old_version and migrate then
    data = migrate(data, old_version, slot) or data
    if type(data) ~= "table" then error("the migration of a save must return a table or nothing") end
  end
  if defaults then data = data and fill(data, copy(defaults)) or copy(defaults) end
  if cause then return data, cause end
  return data
end
