-- Runs a script's top level, and keeps what a reload must know of it.

local running, setmetatable = coroutine.running, setmetatable

---@class Script
---@field path string
---@field name? string What it was required as.
---@field code function Its top level.
---@field needs table<string, true> The names that it required while it loaded.
---@field reads table<string, true> The files that it read meanwhile.
---@field made table<string, userdata[]> The entities and tasks that it made meanwhile, by site and function.

---@type table<thread, Script>
local loading = {}

local scripts = {
  loading = loading,
  ---@type table<string, Script> By path.
  loaded = {},
  ---What the reloader's own scripts have for globals, since a game may replace its own.
  library = {
    error = error, ipairs = ipairs, next = next, pcall = pcall, rawequal = rawequal, rawget = rawget, rawset = rawset,
    select = select, setmetatable = setmetatable, type = type, coroutine = coroutine, string = string, table = table,
    math = math, print = print,
  },
}

local restore = { __close = function(outer) loading[outer.thread] = outer.script end }

---@param path string
---@param code function
---@param name? string
---@return Script
function scripts.new(path, code, name)
  return { path = path, name = name, code = code, needs = {}, reads = {}, made = {} }
end

---@param script Script
---@return any module
function scripts.run(script)
  local thread = running()
  local _ <close> = setmetatable({ thread = thread, script = loading[thread] }, restore)
  loading[thread] = script
  if script.name then return (script.code(script.name, script.path)) end
  return (script.code())
end

---@param path string
---@param code function
---@param name? string
---@return any module
function scripts.load(path, code, name)
  local script = scripts.new(path, code, name)
  local module = scripts.run(script)
  scripts.loaded[path] = script
  return module
end

---@param name string
function scripts.note_need(name)
  local script = loading[running()]
  if script then script.needs[name] = true end
end

return scripts
