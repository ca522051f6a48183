-- The instances of Lua behaviors, and the loops that call them. behaviors.c tells of each change in their lives.

---@type fun(component: integer, entity: takt.Entity): table, fun(owner: integer): boolean
local make_self, enter_owner = ...

local math_type, next, setmetatable, type = math.type, next, setmetatable, type

---One behavior. An instance gets a slot when it starts and keeps it while it is disabled, so the order of updates is
---the order of starting, and nothing that happens during a loop makes it skip or repeat an instance.
---@class Kind
---@field component integer
---@field hooks table<string, function>
---@field metatable table
---@field defaults table<string, any> Of its properties; NONE for one that is no plain value.
---@field selves table<takt.Entity, table>
---@field slots table<table, integer>
---@field order (table|false)[] By slot; false once the instance is destroyed.
---@field owners (integer|false)[] By slot; false while the instance is not active.
---@field active table<integer, table<integer, table>> By owner, then slot.
---@field waste integer How many slots and owners may be out of use.

---@type table<integer, Kind>
local kinds = {}
local NONE = {}
local dispatch = {}

---@param kind Kind
---@param entity takt.Entity
---@return table self
local function instance(kind, entity)
  local self = kind.selves[entity]
  if not self then
    self = setmetatable(make_self(kind.component, entity), kind.metatable)
    kind.selves[entity] = self
  end
  return self
end

---@param kind Kind
---@param slot integer
---@param owner integer|false
local function set_owner(kind, slot, owner)
  local active, previous = kind.active, kind.owners[slot]
  if previous then active[previous][slot] = nil end
  kind.owners[slot] = owner
  if not owner then return end
  if not active[owner] then active[owner], kind.waste = {}, kind.waste + 1 end
  active[owner][slot] = kind.order[slot]
end

---@param kind Kind
local function compact(kind)
  local order, owners, count = kind.order, kind.owners, 0
  kind.order, kind.owners, kind.active = {}, {}, {}
  for slot = 1, #order do
    local self = order[slot]
    if self then
      count = count + 1
      kind.order[count], kind.slots[self] = self, count
      set_owner(kind, count, owners[slot])
    end
  end
  kind.waste = 0
end

---@param properties? table
---@return table<string, any>
local function defaults_of(properties)
  local defaults = {}
  for name, property in next, properties or NONE do
    if type(property) == "table" then property = property.default end
    defaults[name] = (property == nil or type(property) == "table") and NONE or property
  end
  return defaults
end

---Gives an instance the properties that are new, and the new default of each that still has its old one.
---@param kind Kind
---@param entity takt.Entity
---@param self table
---@param old table<string, any> The defaults that it was made with.
local function migrate(kind, entity, self, old)
  local fresh = make_self(kind.component, entity)
  for name, default in next, kind.defaults do
    if old[name] == nil and self[name] == nil then
      self[name] = fresh[name]
    elseif default ~= NONE and default ~= old[name] and self[name] == old[name] then
      self[name] = math_type(self[name]) == "float" and math_type(default) and default + 0.0 or default
    end
  end
end

---Defines a behavior, or replaces its code.
---@param component integer
---@param hooks table
---@return fun(entity: takt.Entity): table get
function dispatch.define(component, hooks)
  local kind = kinds[component] or {
    component = component, metatable = {}, selves = {}, slots = {}, order = {}, owners = {}, active = {}, waste = 0,
  }
  kinds[component], kind.hooks = kind, hooks
  kind.metatable.__index = hooks.methods
  local old = kind.defaults
  kind.defaults = defaults_of(hooks.properties)
  for entity, self in next, kind.selves do migrate(kind, entity, self, old) end
  return function(entity) return instance(kind, entity) end
end

---@param component integer
---@param entity takt.Entity
---@return table? self Nil until something has needed it.
function dispatch.find(component, entity) return kinds[component].selves[entity] end

---@param name string
---@return fun(component: integer, entity: takt.Entity)
local function caller_of(name)
  return function(component, entity)
    local kind = kinds[component]
    local hook = kind.hooks[name]
    if hook then hook(instance(kind, entity)) end
  end
end

dispatch.awake = caller_of("on_awake")
dispatch.start = caller_of("on_start")
local call_on_destroy = caller_of("on_destroy")

---@param component integer
---@param entity takt.Entity
function dispatch.destroy(component, entity)
  call_on_destroy(component, entity)
  local kind = kinds[component]
  local self = kind.selves[entity]
  local slot = kind.slots[self]
  kind.selves[entity] = nil
  if not slot then return end
  set_owner(kind, slot, false)
  kind.order[slot], kind.slots[self], kind.waste = false, nil, kind.waste + 1
end

---@param component integer
---@param entity takt.Entity
---@param owner integer
function dispatch.activate(component, entity, owner)
  local kind = kinds[component]
  local self = instance(kind, entity)
  local slot = kind.slots[self] or #kind.order + 1
  kind.order[slot], kind.slots[self] = self, slot
  set_owner(kind, slot, owner)
end

---@param component integer
---@param entity takt.Entity
function dispatch.deactivate(component, entity)
  local kind = kinds[component]
  local slot = kind.slots[kind.selves[entity]]
  if slot then set_owner(kind, slot, false) end
end

---Neighbors mostly have one owner, so an instance costs one look-up among those of the owner that is current.
---@param component integer
---@param frame takt.Frame
function dispatch.update(component, frame)
  local kind = kinds[component]
  if kind.waste > 8 + #kind.order // 4 then compact(kind) end
  local on_update, owners, current, frozen = kind.hooks.on_update, kind.owners, NONE, nil
  if not on_update then return end
  for slot = 1, #owners do
    local self = current[slot]
    if not self then
      local owner = owners[slot]
      if owner and owner ~= frozen then
        if enter_owner(owner) then
          current = kind.active[owner]
          on_update(current[slot], frame)
        else
          frozen = owner
        end
      end
    else
      on_update(self, frame) -- last, so that no jump follows it
    end
  end
end

---@param component integer
---@param frame takt.Frame
function dispatch.render(component, frame)
  local kind = kinds[component]
  local on_render, order, owners = kind.hooks.on_render, kind.order, kind.owners
  if not on_render then return end
  for slot = 1, #owners do
    if owners[slot] then on_render(order[slot], frame) end
  end
end

return dispatch
