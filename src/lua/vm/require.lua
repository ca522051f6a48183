-- require and package, over the game's own files.
-- luacheck: globals package require

---@type table<string, any>, (fun(path: string): function?, string?), table
local loaded, try_script, scripts = ...

local error, ipairs, setmetatable, type = error, ipairs, setmetatable, type
local gmatch, gsub, match = string.gmatch, string.gsub, string.match

local package = { loaded = loaded, preload = {}, path = "?.lua;?/init.lua", cpath = "", config = "/\n;\n?\n!\n-\n" }

---@param name string
---@return function|nil loader
---@return string? origin
local function search_preload(name) return package.preload[name], ":preload:" end

---@param name string
---@return function|string loader Or why there is none.
---@return string? path
local function search_files(name)
  local stem, reasons = gsub(name, "%.", "/"), ""
  for template in gmatch(package.path, "[^;]+") do
    local path = gsub(gsub(template, "^%./", ""), "%?", { ["?"] = stem })
    local script, reason = try_script(path)
    if script then return function() return scripts.load(path, script, name) end, path end
    reasons = reasons .. (reasons == "" and "" or "\n  ") .. reason
  end
  if match(stem, "^[/\\]") or match(name, "[/\\]%.%.[/\\]") or match(name, "^%a:") then
    return 'a module name cannot leave the game\'s folder, and starts there, as "enemies.bat" does'
  end
  return reasons
end

package.searchers = { search_preload, search_files }

function package.loadlib() error("package.loadlib is not available in a game; write a C cartridge") end

---The modules whose first run has not ended.
---@type table<string, true>
local loading = {}
local while_loading = { __close = function(module) loading[module.name] = nil end }

---@param name string
---@return function loader
---@return any origin
local function find(name)
  local reasons = ""
  for _, search in ipairs(package.searchers) do
    local loader, origin = search(name)
    if type(loader) == "function" then return loader, origin end
    if type(loader) == "string" then reasons = reasons .. "\n  " .. loader end
  end
  error("module '" .. name .. "' not found:" .. reasons)
end

function require(name)
  if type(name) ~= "string" then error('require takes a name such as "enemies.bat", not a ' .. type(name)) end
  scripts.note_need(name)
  if loaded[name] then return loaded[name] end
  if loading[name] then error("module '" .. name .. "' requires itself; move one require into a function") end
  local loader, origin = find(name)
  loading[name] = true
  local _ <close> = setmetatable({ name = name }, while_loading)
  local module = loader(name, origin)
  if module ~= nil then loaded[name] = module end
  if loaded[name] == nil then loaded[name] = true end
  return loaded[name], origin
end

_G.package, loaded.package, loaded.io, loaded.os = package, package, io, os
