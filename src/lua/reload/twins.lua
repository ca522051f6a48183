-- Finds, for each table and function that one run of a script made, its twin among the objects of another.
-- Twins are reached by the same path. Where paths disagree, as when `state` has moved from one table to another, the
-- likest pair wins.

local parts = ...
local heap, code = parts.heap, parts.code

local twins = {}

---The key under which a table's metatable is among its fields.
twins.META = {}

---The serial number of the last object that no run made.
twins.began = 0

---@param object table|function
---@return table fields A copy of a table with its metatable, or a function's upvalues by name.
function twins.fields(object)
  local fields = {}
  if type(object) == "table" then
    for key, value in next, object do fields[key] = value end
    fields[twins.META] = heap.metatable(object)
  else
    for name, index in next, code.upvalues(object) do fields[name] = select(2, heap.upvalue(object, index)) end
  end
  return fields
end

---Whether two values that are no twins are the same. Coroutines and iterators cannot be compared, and count as such.
---@param a any
---@param b any
---@return boolean
function twins.equal(a, b)
  local kind = type(a)
  if kind ~= type(b) then return false end
  if kind == "number" then return math.type(a) == math.type(b) and (a == b or a ~= a and b ~= b) end
  if kind == "userdata" then return a == b end
  if kind == "function" and not heap.code(a) and not heap.code(b) and heap.serial(a) > twins.began then
    return heap.serial(b) > twins.began
  end
  return kind == "thread" or rawequal(a, b)
end

---@alias Continues fun(a: function, b: function): boolean Whether two functions have what counts as the same code.

---@param a table Fields.
---@param b table
---@param continues Continues
---@return number likeness From 0 to 1.
function twins.likeness(a, b, continues)
  local score, count = 1, 1
  for key, value in next, a do
    local other = rawget(b, key)
    count = count + 1
    if twins.equal(value, other) or heap.code(value) and heap.code(other) and continues(value, other) then
      score = score + 1
    elseif type(value) == type(other) then
      score = score + (type(value) == "function" and 0 or 0.5)
    end
  end
  for key in next, b do count = count + (rawget(a, key) == nil and 0.25 or 0) end
  return score / count
end

---@param candidates { a: any, b: any, score: number, order: integer }[]
---@return table<any, any> twin_of
local function choose(candidates)
  table.sort(candidates, function(x, y) return x.score > y.score or x.score == y.score and x.order < y.order end)
  local twin_of, taken = {}, {}
  for _, pair in ipairs(candidates) do
    if not twin_of[pair.a] and not taken[pair.b] then twin_of[pair.a], taken[pair.b] = pair.b, true end
  end
  return twin_of
end

---@param roots { [1]: table, [2]: table }[] Fields of the one run, each with the like of the other.
---@param may_pair fun(a: any, b: any): boolean
---@param continues Continues
---@return table<any, any> twin_of
function twins.find(roots, may_pair, continues)
  local candidates, seen = {}, {}

  local function consider(a, b)
    if type(a) ~= type(b) or rawequal(a, b) or not may_pair(a, b) then return end
    if type(a) ~= "table" and not (heap.code(a) and heap.code(b) and continues(a, b)) then return end
    seen[a] = seen[a] or {}
    if seen[a][b] then return end
    seen[a][b], candidates[#candidates + 1] = true, { a = a, b = b, order = #candidates }
  end

  local function follow(fields, others)
    for key, value in next, fields do
      if type(value) == "table" or type(value) == "function" then consider(value, rawget(others, key)) end
    end
  end

  for _, root in ipairs(roots) do follow(root[1], root[2]) end
  for _, pair in ipairs(candidates) do
    local fields, others = twins.fields(pair.a), twins.fields(pair.b)
    pair.score = twins.likeness(fields, others, continues)
    follow(fields, others)
  end
  return choose(candidates)
end

return twins
