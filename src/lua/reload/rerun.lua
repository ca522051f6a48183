-- Runs a script's top level again without letting it touch the game. What it writes to tables and variables that were
-- there before is noted and rolled back. Its calls to the engine go to stand-ins: the old code's are only noted, and
-- the new code's are carried out as far as they differ from those.

local parts = ...
local heap, code, twins, amend, scripts = parts.heap, parts.code, parts.twins, parts.amend, parts.scripts
local takt = parts.modules.takt
local pack = table.pack

---@alias Write { fields: table<any, { [1]: any }>, appended: any[], length: integer }

---@class Run
---@field script Script
---@field edit Edit
---@field first integer The serial numbers of the objects that it made.
---@field last integer
---@field module any What the script gave.
---@field cells table<string, Cell|false>
---@field writes table<table, Write>
---@field variables table<integer, { cell: function, value: any }> Older ones that it assigned, by serial number.
---@field calls table<string, Call[]> By lines and function.
---@field turns table<string, integer> How many calls each site has made.
---@field draws table<string, integer> How often it asked for each range of random numbers.
---@field defined table<string, table<string, true>> The names of its systems and plugins.
---@field is_busy? boolean While a stand-in works.

---@type Run?
local current
local real_of = {}
local rerun = {}

-- What the old code gets for an entity that its first run did not make, as when a random number decided that.
local nothing = {}
setmetatable(nothing, { __index = function() return function() return nothing end end })

---@param run Run
---@return boolean
local function is_old(run) return run.script.code == run.edit.old.code end

---Notes a call under its lines, as the new text numbers them.
---@param run Run
---@param name string
---@return Call call
---@return Call? old The old code's, if this is the new code.
local function note(run, name, ...)
  local site, lines = parts.site(run.script.code)
  local call, key = { name = name, arguments = pack(...), site = site .. name }, lines .. name
  call.turn = (run.turns[call.site] or 0) + 1
  run.turns[call.site] = call.turn
  if is_old(run) then
    key = string.gsub(key, "(%d+) ", function(line)
      return string.format("%s ", run.edit.became[math.tointeger(line + 0)] or ("-" .. line))
    end)
  end
  local calls = run.calls[key] or {}
  run.calls[key], calls[#calls + 1] = calls, call
  if not is_old(run) then return call, (run.edit.old_run.calls[key] or {})[#calls] end
  call.result = (run.edit.old.made[call.site] or {})[call.turn]
  return call, nil
end

---@param run Run
---@param old Call
---@param new Call
---@return boolean
local function is_same(run, old, new) return amend.same(old.arguments, new.arguments, run.edit.successors) end

---@alias StandIn fun(run: Run, real: function, name: string, ...): any

---@type StandIn
local function make(run, real, name, ...)
  local call, old = note(run, name, ...)
  if is_old(run) then return call.result or nothing end
  if not old then
    call.result = real(...)
  elseif old.result then
    call.result = is_same(run, old, call) and old.result or amend.made(real, old, call)
  end
  return call.result or nothing
end

---@type StandIn
local function affect(run, real, name, ...)
  local call, old = note(run, name, ...)
  if is_old(run) or old and is_same(run, old, call) then return (...) end
  return amend.effect(real, old, call)
end

---@type StandIn
local function find_part(run, real, name, ...)
  local call, old = note(run, name, ...)
  if is_old(run) or not old or is_same(run, old, call) then return real(...) end
  return amend.part(real, old, call)
end

---@type StandIn
local function define(run, real, name, ...)
  local what, properties = ...
  if name == "system" and type(what) == "string" then run.defined.system[what] = true end
  if not is_old(run) or name == "resource" and properties == nil then return real(...) end
  if name == "resource" then return real(what) end
  if name == "create_image" then return takt.image(what) end
  return name == "system" and (select(2, pcall(takt.find_system, what)) or nothing) or nil
end

---Takes the hooks of takt.run or takt.plugin out of the engine's list, which has their place under their name.
---@param name string
local function drop_hooks(name)
  local place = parts.hooks[name]
  if place and place > 0 then parts.hooks[place], parts.hooks[name] = {}, -place end
end

---@type StandIn
local function add_hooks(run, real, name, ...)
  local plugin, hooks = ...
  if name == "run" then plugin, hooks = "", ... end
  if type(plugin) ~= "string" then return real(...) end
  local is_first = not run.defined.plugin[plugin]
  run.defined.plugin[plugin], run.is_busy = true, false -- on_register is part of the top level
  if is_old(run) then return hooks.on_register and hooks.on_register() end
  if is_first and run.edit.old_run.defined.plugin[plugin] then drop_hooks(plugin) end
  return real(...)
end

---@type StandIn
local function read(run, real, _, path)
  return is_old(run) and type(path) == "string" and parts.kept_text(run.script.code, path) or real(path)
end

---Both versions draw the same numbers, and the game's generator is left alone.
---@type StandIn
local function draw(run, _, name, low, high)
  local range = string.format("%s %s %s", name, low, high)
  run.draws[range] = (run.draws[range] or 0) + 1
  local bits = run.draws[range] * 0x9e3779b97f4a7c15 + run.edit.seed
  bits = (bits ~ bits >> 30) * 0xbf58476d1ce4e5b9
  bits = (bits ~ bits >> 27) * 0x94d049bb133111eb
  local share = (bits >> 11) / (1 << 53)
  if name == "random_bits" or low == 0 and not high then return bits end
  if not low then return share end
  if name == "random_range" then return low + (high - low) * share end
  if not high then low, high = 1, low end
  return math.floor(low + (high - low + 1.0) * share)
end

---@return table<function, function> stand_in_of
local function make_stand_ins()
  local stand_in_of = {}
  local function add(handle, holder, names)
    for name in string.gmatch(names, "%S+") do
      local stand_in
      stand_in = parts.as_c_function(function(...)
        -- A coroutine may hold on to a stand-in. By then this variable has been given back the real function too.
        local run, real = current, real_of[stand_in] or stand_in
        if not run or run.is_busy or scripts.loading[coroutine.running()] ~= run.script then return real(...) end
        run.is_busy = true
        local _ <close> = run
        return handle(run, real, name, ...)
      end)
      local real = holder and rawget(holder, name)
      if real then stand_in_of[real], real_of[stand_in] = stand_in, real end
    end
  end
  add(make, takt, "entity sprite shape text camera after every coroutine subscribe spawn")
  add(make, parts.modules["takt.scene_file"], "load decode")
  add(define, takt, "behavior component event resource system create_image")
  add(define, takt.scene, "define")
  add(add_hooks, takt, "run plugin")
  add(find_part, parts.entity_methods, "part")
  add(read, takt.files, "read")
  add(draw, takt, "random random_bits random_range random_integer")
  add(draw, math, "random")
  add(affect, math, "randomseed")
  add(affect, scripts.library, "print")
  add(affect, takt, "emit quit")
  add(affect, takt.scene, "load push pop")
  add(affect, takt.input, "reset")
  add(affect, parts.entity_methods, "add remove destroy translate rotate teleport look_at")
  add(affect, parts.task_methods, "cancel")
  add(affect, parts.system_methods, "remove")
  add(affect, parts.view_metatable, "__newindex")
  for _, holder in ipairs { takt, parts.entity_methods, parts.system_methods } do
    for name in next, holder do
      if name == "set" or type(name) == "string" and string.find(name, "^set_") and not heap.code(holder[name]) then
        add(affect, holder, name)
      end
    end
  end
  return stand_in_of
end

---Calls `body` while the stand-ins have the place of the engine's functions, under whatever name a script holds them.
---@param body function
function rerun.with_stand_ins(body)
  local stand_in_of = make_stand_ins()
  heap.replace(stand_in_of, real_of)
  twins.began = heap.now()
  body()
  heap.replace(real_of, stand_in_of)
end

---@param live table
---@param changed table What it had become.
---@return Write
local function write_of(live, changed)
  local before, after, write = twins.fields(live), twins.fields(changed), { fields = {}, appended = {} }
  local length = 0
  while before[length + 1] ~= nil do length = length + 1 end
  write.length = length
  while after[length + 1] ~= nil and before[length + 1] == nil do
    length = length + 1
    write.appended[#write.appended + 1], after[length] = after[length], nil
  end
  for key, value in next, after do
    if not rawequal(value, before[key]) and value == value then write.fields[key] = { value } end
  end
  for key in next, before do
    if after[key] == nil then write.fields[key] = {} end
  end
  return write
end

---@param run Run
---@param changes any[] As heap.roll_back gives them.
local function note_changes(run, changes)
  for i = 1, #changes, 2 do
    local object, changed = changes[i], changes[i + 1]
    if type(object) == "table" then
      run.writes[object] = write_of(object, changed)
    else
      run.variables[select(3, heap.upvalue(object, 1))] = { cell = object, value = changed[1] }
    end
  end
end

local finishes_call = { __close = function(run) run.is_busy = false end }

---@param edit Edit
---@param script Script
---@param outline Outline
---@return Run
function rerun.run(edit, script, outline)
  local checkpoint = heap.checkpoint(function() return current end)
  local run = setmetatable({
    edit = edit, script = scripts.new(script.path, script.code, script.name), first = heap.now() + 1,
    writes = {}, variables = {}, calls = {}, turns = {}, draws = {}, defined = { system = {}, plugin = {} },
  }, finishes_call)
  current = run
  run.module = scripts.run(run.script)
  current, run.last = nil, heap.now()
  run.cells = code.cells(outline, run.first, run.last)
  note_changes(run, heap.roll_back(checkpoint))
  return run
end

---Takes back what only the old code made, and notes what the new code has for the next reload.
---@param edit Edit
function rerun.finish(edit)
  local old, new = edit.old_run, edit.new_run
  for key, calls in next, old.calls do
    for i = #(new.calls[key] or {}) + 1, #calls do amend.undo(calls[i]) end
  end
  for name in next, old.defined.system do
    local is_there, system = pcall(takt.find_system, name)
    if is_there and system and not new.defined.system[name] then system:remove() end
  end
  for name in next, old.defined.plugin do
    if not new.defined.plugin[name] then drop_hooks(name) end
  end
  local made = {}
  for _, calls in next, new.calls do
    for _, call in ipairs(calls) do
      if call.result then
        made[call.site] = made[call.site] or {}
        made[call.site][call.turn] = call.result
      end
    end
  end
  new.script.made = made
  scripts.loaded[new.script.path] = new.script
end

return rerun
