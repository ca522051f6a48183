-- The functions that are written in a script: which old one each new one continues, and the variables that they share.

local parts = ...
local heap = parts.heap

---@class Written One `function ... end`.
---@field model function A closure of it.
---@field line integer
---@field inner Written[]
---@field locals table<integer, string> For each upvalue that is a top-level local of the script, that local's key.

---@alias Outline table<integer, Written> By code.
---@alias Cell { [1]: function, [2]: integer, [3]: integer } A closure, which upvalue of it, and its serial number.

local code = {}

---@param script function
---@return Outline outline Without the top level.
---@return Written top
function code.outline(script)
  local outline, keys, counts = {}, {}, {}

  -- Locals of one name are told apart by their order.
  local function key_of(name, register)
    local place = name .. " " .. register
    if not keys[place] then
      counts[name] = (counts[name] or 0) + 1
      keys[place] = name .. " " .. counts[name]
    end
    return keys[place]
  end

  local function read(model, outer)
    local line, _, models = heap.describe(model)
    local written = { model = model, line = line, inner = {}, locals = {} }
    for index = 1, outer and 255 or 0 do
      local name, _, _, is_local, place = heap.upvalue(model, index)
      if not name then break end
      if not is_local then
        written.locals[index] = outer.locals[place]
      elseif outer.model == script then
        written.locals[index] = key_of(name, place)
      end
    end
    for i, inner in ipairs(models) do written.inner[i] = read(inner, written) end
    if outer then outline[heap.code(model)] = written end
    return written
  end

  return outline, read(script, nil)
end

---A function continues the one that started on the same line, as an edit moved it.
---@param old Written
---@param new Written
---@param became table<integer, integer>
---@return table<integer, integer> successors Old code to new code.
function code.match(old, new, became)
  local starting, successors = {}, {}
  local function list(written)
    for _, inner in ipairs(written.inner) do
      starting[inner.line] = starting[inner.line] or {}
      table.insert(starting[inner.line], inner)
      list(inner)
    end
  end
  local function pair(written)
    for _, inner in ipairs(written.inner) do
      local found = table.remove(starting[became[inner.line]] or {}, 1)
      successors[heap.code(inner.model)] = found and heap.code(found.model)
      pair(inner)
    end
  end
  list(new)
  pair(old)
  return successors
end

---@param closure function
---@return table<string, integer> indices Of its upvalues, by name.
function code.upvalues(closure)
  local indices = {}
  for index = 1, 255 do
    local name = heap.upvalue(closure, index)
    if not name then break end
    indices[name] = index
  end
  return indices
end

---The top-level locals of one run of a script, as far as functions use them.
---@param outline Outline
---@param first integer The serial numbers that the run's objects have.
---@param last integer
---@return table<string, Cell|false> cells False for one that is there many times, as a loop's are.
function code.cells(outline, first, last)
  local cells = {}
  for _, closure in ipairs(heap.closures(outline)) do
    for index, key in next, outline[heap.code(closure)].locals do
      local _, _, serial = heap.upvalue(closure, index)
      local known = cells[key]
      if serial >= first and serial <= last and not code.is_model(closure, outline) then
        if known == nil then cells[key] = { closure, index, serial } end
        if known and known[3] ~= serial then cells[key] = false end
      end
    end
  end
  return cells
end

---@param closure function
---@param outline Outline
---@return boolean
function code.is_model(closure, outline) return outline[heap.code(closure)].model == closure end

---A closure of new code over the variables of an old one.
---@param old function
---@param written Written
---@param cells table<string, Cell|false> The script's top-level locals, and _ENV.
---@param fresh? function A closure of the new code, which has the variables that the old one lacks.
---@return function? closure Nil if it needs a variable that is gone.
function code.continue(old, written, cells, fresh)
  local closure, old_indices = heap.blank(written.model), code.upvalues(old)
  for name, index in next, code.upvalues(closure) do
    local cell = cells[written.locals[index]]
      or old_indices[name] and { old, old_indices[name] }
      or fresh and { fresh, index }
      or cells[name]
    if not cell then return nil end
    heap.join(closure, index, cell[1], cell[2])
  end
  return closure
end

return code
