-- A merge of three versions of a script's values: those that the old code starts with, those that the new code starts
-- with, and the live ones. Wherever the first two differ, the live game takes the new value.

local parts = ...
local heap, code, twins = parts.heap, parts.code, parts.twins
local META = twins.META

---@class Merge
---@field edit Edit
---@field new_of table<any, any> The twins of the old run's objects in the new run.
---@field live_of table<any, any> And in the live game.

local merge = {}

---The serial number of the closure that each successor stands for.
---@type table<function, integer>
local inherited = {}

---@param run Run
---@param value any
---@return boolean
local function is_made_by(run, value)
  local serial = inherited[value] or heap.serial(value)
  return serial >= run.first and serial <= run.last and type(value) ~= "string"
end

---Replaces objects throughout the heap.
---@param map table
local function replace(map)
  if next(map) == nil then return end
  for _, holder in ipairs(heap.replace(map)) do
    local moved = {}
    for key, value in next, holder do moved[key] = map[key] and { value } end
    for key in next, moved do rawset(holder, key, nil) end
    for key, value in next, moved do
      if rawget(holder, map[key]) == nil then rawset(holder, map[key], value[1]) end
    end
  end
end

---@param cells table<string, Cell|false>
---@return table<string, any>
local function values_of(cells)
  local values = {}
  for key, cell in next, cells do
    if cell then values[key] = select(2, heap.upvalue(cell[1], cell[2])) end
  end
  return values
end

---@param object table|function
---@param key any
---@param value any
local function set_field(object, key, value)
  if type(object) == "function" then
    local index = code.upvalues(object)[key]
    if index then heap.set_upvalue(object, index, value) end
  elseif rawequal(key, META) then
    heap.set_metatable(object, value)
  else
    rawset(object, key, value)
  end
end

---@param m Merge
---@param old any
---@param new any
---@return boolean
local function is_unedited(m, old, new)
  return twins.equal(old, new) or old ~= nil and new ~= nil and rawequal(m.new_of[old], new)
end

---@param run Run
---@param fields table
---@return integer count Of the keys that are objects of the run, and so are found in no other.
local function count_own_keys(run, fields)
  local count = 0
  for key in next, fields do count = count + (is_made_by(run, key) and 1 or 0) end
  return count
end

---@param m Merge
---@param live table|function
---@param old table Fields.
---@param new table
local function merge_fields(m, live, old, new)
  local old_run, new_run, met = m.edit.old_run, m.edit.new_run, {}
  for key, value in next, old do
    local new_key, live_key = key, key
    if is_made_by(old_run, key) and type(key) ~= "userdata" then new_key, live_key = m.new_of[key], m.live_of[key] end
    if new_key ~= nil then met[new_key] = true end
    if new_key ~= nil and live_key ~= nil and not is_unedited(m, value, new[new_key]) then
      set_field(live, live_key, new[new_key])
    end
  end
  local has_more_keys = count_own_keys(new_run, new) > count_own_keys(old_run, old)
  for key, value in next, new do
    if not met[key] and (has_more_keys or not is_made_by(new_run, key)) then set_field(live, key, value) end
  end
end

---@param write Write?
---@param live table
---@return table fields What the table would hold after the write.
local function fields_after(write, live)
  local fields = twins.fields(live)
  for key, value in next, write and write.fields or {} do fields[key] = value[1] end
  return fields
end

---Where in a list the items are that a script appended when it first ran.
---@param list table
---@param first any The first of them, from the old run.
---@param continues Continues
---@return integer?
local function find_appended(list, first, continues)
  local found, best = nil, 0.75
  for index = 1, first == nil and 0 or #list do
    local item = rawget(list, index)
    local score = twins.likeness({ first }, { item }, continues)
    if type(item) == "table" and type(first) == "table" then
      score = twins.likeness(twins.fields(first), twins.fields(item), continues)
    end
    if score > best then found, best = index, score end
  end
  return found
end

---@class Shared A table from outside the script, which its top level writes to.
---@field live table
---@field old table Fields.
---@field new table
---@field length integer Before anything was appended.
---@field at? integer Where the old run's appended items are.
---@field old_items any[]
---@field new_items any[]

---@param edit Edit
---@param continues Continues
---@return Shared[]
local function shared_tables(edit, continues)
  local list, seen = {}, {}
  for _, run in ipairs { edit.old_run, edit.new_run } do
    for live in next, run.writes do
      if not seen[live] then
        local old, new = edit.old_run.writes[live], edit.new_run.writes[live]
        local shared = {
          live = live, old = fields_after(old, live), new = fields_after(new, live), length = (new or old).length,
          old_items = old and old.appended or {}, new_items = new and new.appended or {},
        }
        -- What the new code no longer writes keeps its value, since the one before it is unknown.
        for key in next, old and old.fields or {} do
          if not (new and new.fields[key]) then shared.old[key] = shared.new[key] end
        end
        shared.at = find_appended(live, shared.old_items[1], continues)
        seen[live], list[#list + 1] = true, shared
      end
    end
  end
  return list
end

---@param m Merge
---@param shared Shared
local function merge_shared(m, shared)
  local live, old, new, at = shared.live, shared.old_items, shared.new_items, shared.at
  merge_fields(m, live, shared.old, shared.new)
  if at and at + #old - 1 > #live then at = nil end
  -- The engine's lists of handles go by position. Any other must get no hole where the old items have left it.
  local skipped = type(old[1]) == "userdata" and 0 or #old
  for i = 1, #new do
    if i > #old then
      if at then table.insert(live, at + i - 1, new[i]) else rawset(live, shared.length + i - skipped, new[i]) end
    elseif at and not is_unedited(m, old[i], new[i]) then
      rawset(live, at + i - 1, new[i])
    end
  end
  for i = at and #old or 0, #new + 1, -1 do table.remove(live, at + i - 1) end
end

---Whether two functions have the same code but for the edit. One that the lines give no successor takes any new one.
---@param edit Edit
---@return Continues
local function continuation(edit)
  local successors, is_taken = edit.successors, {}
  for _, new in next, successors do is_taken[new] = true end
  return function(a, b)
    local old, new = heap.code(a), heap.code(b)
    if edit.old_outline[old] and edit.new_outline[new] and not successors[old] and not is_taken[new] then
      successors[old], is_taken[new] = new, true
    end
    return old == new or successors[old] == new
  end
end

---@param a function
---@param b function
---@return boolean
local function has_same_code(a, b) return heap.code(a) == heap.code(b) end

---@param edit Edit
---@param shared Shared[]
---@param live_module any
---@return Merge
local function find_twins(edit, shared, live_module)
  local old, new = edit.old_run, edit.new_run
  local old_locals = values_of(old.cells)
  local to_new = { { { old.module }, { new.module } }, { old_locals, values_of(new.cells) } }
  local to_live = { { { old.module }, { live_module } }, { old_locals, values_of(edit.cells) } }
  for _, each in ipairs(shared) do
    table.insert(to_new, { each.old, each.new })
    table.insert(to_new, { each.old_items, each.new_items })
    table.insert(to_live, { each.old, twins.fields(each.live) })
    if each.at then table.insert(to_live, { each.old_items, table.move(each.live, each.at, #each.live, 1, {}) }) end
  end
  for serial, write in next, old.variables do
    table.insert(to_live, { { write.value }, { (select(2, heap.upvalue(write.cell, 1))) } })
    if new.variables[serial] then table.insert(to_new, { { write.value }, { new.variables[serial].value } }) end
  end
  local continues = continuation(edit)
  local function may_be_live(a, b) return is_made_by(old, a) and not is_made_by(old, b) end
  return {
    edit = edit,
    new_of = twins.find(to_new, function(a, b) return is_made_by(old, a) and is_made_by(new, b) end, continues),
    live_of = twins.find(to_live, may_be_live, has_same_code),
  }
end

---Merges the script's top-level locals, and those of other scripts that it assigns.
---@param m Merge
---@return table<string, Cell|false> cells The script's from now on.
local function merge_variables(m)
  local edit, cells = m.edit, {}
  local old, new = values_of(edit.old_run.cells), values_of(edit.new_run.cells)
  for key, cell in next, edit.new_run.cells do
    local live = edit.cells[key]
    cells[key] = live ~= false and cell and (live or cell)
    if live and cell and edit.old_run.cells[key] and not is_unedited(m, old[key], new[key]) then
      heap.set_upvalue(live[1], live[2], new[key])
    end
  end
  for serial, write in next, edit.new_run.variables do
    local before = edit.old_run.variables[serial]
    if not (before and is_unedited(m, before.value, write.value)) then heap.set_upvalue(write.cell, 1, write.value) end
  end
  return cells
end

---Gives every closure of the old code its successor, and lets those of the new run use the live variables.
---@param m Merge
---@param cells table<string, Cell|false>
---@param replacements table
local function continue_closures(m, cells, replacements)
  local edit, fresh_of, successors = m.edit, {}, {}
  for old, new in next, m.new_of do
    if m.live_of[old] then fresh_of[m.live_of[old]] = new end
  end
  cells._ENV = { edit.new.code, 1 }
  for _, closure in ipairs(heap.closures(edit.new_outline)) do
    for index, key in next, edit.new_outline[heap.code(closure)].locals do
      if cells[key] then heap.join(closure, index, cells[key][1], cells[key][2]) end
    end
  end
  for _, closure in ipairs(heap.closures(edit.old_outline)) do
    local written = edit.new_outline[edit.successors[heap.code(closure)]]
    if written and not is_made_by(edit.old_run, closure) and not code.is_model(closure, edit.old_outline) then
      successors[closure] = code.continue(closure, written, cells, fresh_of[closure])
    end
  end
  for new, live in next, replacements do replacements[new] = successors[live] or live end
  for closure, successor in next, successors do
    replacements[closure], inherited[successor] = successor, inherited[closure] or heap.serial(closure)
  end
end

---A variable that only one version of a function uses is not edited by that.
---@param object table|function
---@param twin table|function
---@return table fields
local function comparable_fields(object, twin)
  local fields = twins.fields(object)
  if type(twin) == "table" then return fields end
  local used = code.upvalues(twin)
  for name in next, fields do
    if not used[name] then fields[name] = nil end
  end
  return fields
end

---@param edit Edit
function merge.apply(edit)
  local name, shared = edit.new.name, shared_tables(edit, has_same_code)
  local m = find_twins(edit, shared, name and parts.required[name])
  local replacements, versions = {}, {}
  for old, new in next, m.new_of do
    local live = m.live_of[old]
    if live then
      replacements[new] = live
      versions[#versions + 1] = { live, comparable_fields(old, new), comparable_fields(new, old) }
    end
  end
  local cells = merge_variables(m)
  for _, version in ipairs(versions) do merge_fields(m, version[1], version[2], version[3]) end
  for _, each in ipairs(shared) do merge_shared(m, each) end
  if name and edit.new_run.module ~= nil and not is_unedited(m, edit.old_run.module, edit.new_run.module) then
    parts.required[name] = edit.new_run.module
  end
  continue_closures(m, cells, replacements)
  replace(replacements)
end

return merge
