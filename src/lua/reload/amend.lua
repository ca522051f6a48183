-- Makes the live game show an edit of a top-level call that has made or changed something.

local parts = ...
local heap, twins, takt = parts.heap, parts.twins, parts.modules.takt

---@class Call
---@field name string
---@field arguments { n: integer }
---@field result any
---@field site string
---@field turn integer Which call from that site it is.

local amend = {}

---Runs old code, which may name regions that an atlas has lost since.
---@param body function
---@return any result
function amend.as_old(body, ...)
  parts.find_lost_regions(true)
  local succeeded, result = pcall(body, ...)
  parts.find_lost_regions(false)
  if succeeded then return result end
  if type(result) ~= "string" then result = "an error" end
  error(result .. "\nThe old code failed so when it ran again, to learn what was edited; F5 restarts without it", 0)
end

---Whether two arguments are the same, down through tables.
---@param old any
---@param new any
---@param successors table<integer, integer>
---@param seen? table
---@return boolean
function amend.same(old, new, successors, seen)
  if twins.equal(old, new) then return true end
  if heap.code(old) and heap.code(new) then
    return heap.code(old) == heap.code(new) or successors[heap.code(old)] == heap.code(new)
  end
  if type(old) ~= "table" or type(new) ~= "table" then return false end
  seen = seen or {}
  if seen[old] then return true end
  seen[old] = true
  for key, value in next, old do
    if not amend.same(value, rawget(new, key), successors, seen) then return false end
  end
  for key in next, new do
    if rawget(old, key) == nil then return false end
  end
  return true
end

---@param old table
---@param new table
---@param live table
---@return table edited The fields that differ. A vector keeps its other parts from `live`.
local function edited_fields(old, new, live)
  local edited = {}
  for key, value in next, new do
    if not amend.same(old[key], value, {}) then
      edited[key] = value
      if key == "position" then
        for part = 1, #value do value[part] = old[key][part] == value[part] and live[key][part] or value[part] end
      end
    end
  end
  return edited
end

---Makes the entity both ways, and gives the live one whatever differs between them.
---@param make function
---@param entity takt.Entity
---@param old table
---@param new table
local function amend_entity(make, entity, old, new)
  local before, after = amend.as_old(make, old), make(new)
  for _, component in ipairs(takt.components()) do
    local name = component.name
    if after:has(name) and not before:has(name) and not entity:has(name) then
      entity:add(name, takt.copy(after:get(name)))
    elseif after:has(name) and before:has(name) and entity:has(name) then
      local edited = edited_fields(takt.copy(before:get(name)), takt.copy(after:get(name)), takt.copy(entity:get(name)))
      if next(edited) then entity:set(name, edited) end
    end
  end
  if before:name() ~= after:name() then entity:set_name(after:name()) end
  if before:parent() ~= after:parent() then entity:set_parent(after:parent()) end
  before:destroy()
  after:destroy()
end

---@param value any
---@return boolean
local function is_entity(value)
  return type(value) == "userdata" and rawequal(heap.metatable(value).__index, parts.entity_methods)
end

---@param made any
---@return boolean
local function is_task(made) return type(made) == "userdata" and not is_entity(made) end

---@param made any An entity, a task or the roots of a scene file.
local function unmake(made)
  if is_task(made) then
    made:cancel()
  elseif not is_entity(made) then
    for _, root in ipairs(made) do unmake(root) end
  elseif made:alive() then
    made:destroy()
  end
end

---@param real function
---@param old Call
---@param new Call
---@return any made The entity or task from now on.
function amend.made(real, old, new)
  local made = old.result
  if is_entity(made) then
    if not made:alive() then return made end
    if old.name ~= "spawn" then
      amend_entity(real, made, old.arguments[1], new.arguments[1])
      return made
    end
  elseif is_task(made) and (old.name == "coroutine" or not made:active()) then
    return made
  end
  unmake(made)
  return (real(table.unpack(new.arguments, 1, new.arguments.n)))
end

---@param real function
---@param old? Call
---@param new Call
---@return any ...
function amend.effect(real, old, new)
  local entity, component, fields = table.unpack(new.arguments, 1, 3)
  if is_entity(entity) and not entity:alive() then return entity end
  if new.name == "add" and old and old.arguments[1] == entity and old.arguments[2] == component then
    if not entity:has(component) then return entity end
    return entity:set(component, edited_fields(old.arguments[3] or {}, fields or {}, fields))
  end
  return real(table.unpack(new.arguments, 1, new.arguments.n))
end

---@param text string Of a scene file.
---@param id any
---@return boolean
local function declares(text, id)
  if type(id) ~= "string" then return false end
  for _, entry in ipairs(takt.json.decode(text).entities) do
    if entry.id == id then return true end
  end
  return false
end

---Finds a part of an instance. One that was renamed in both the prefab and the call takes its new id.
---@param real function
---@param old Call
---@param new Call
---@return takt.Entity? part
function amend.part(real, old, new)
  local instance, id = new.arguments[1], new.arguments[2]
  local part = real(instance, id)
  if part or not instance:alive() or not instance:has("scene_origin") then return part end
  local path = instance:get("scene_origin").prefab
  local text = takt.files.exists(path) and takt.files.read(path)
  if not text or not declares(text, id) then return part end
  local old_id = old.arguments[1] == instance and old.arguments[2]
  part = old_id and not declares(text, old_id) and real(instance, old_id) or nil
  if part then part:set("scene_origin", { id = id }) end
  return part
end

---Takes back a call that the new code no longer makes, where that is possible.
---@param old Call
function amend.undo(old)
  local made, subject, component = old.result, old.arguments[1], old.arguments[2]
  if made then
    unmake(made)
  elseif old.name == "add" and is_entity(subject) and subject:alive() and subject:has(component) then
    subject:remove(component)
  end
end

return amend
