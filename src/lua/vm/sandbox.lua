-- Takes away what could make two runs differ. A removed function stays as one that says what replaces it, because
-- libraries often store such functions without ever calling them.
-- luacheck: globals io os debug string collectgarbage
---@diagnostic disable: duplicate-set-field

local error, gsub = error, string.gsub

---Replaces functions of a library with ones that raise.
---@param library table
---@param prefix string
---@param names string Separated by spaces.
---@param advice string
---@return table library
local function remove(library, prefix, names, advice)
  for name in names:gmatch("%S+") do
    library[name] = function() error(prefix .. name .. " is not available in a game; " .. advice, 1) end
  end
  return library
end

local read_advice = "read the game's files with takt.files.read"
local write_advice = "write text with print"
io = {}
remove(io, "io.", "open close read lines input popen tmpfile type", read_advice)
remove(io, "io.", "write output flush", write_advice)
io.stdin = remove({}, "io.stdin:", "read lines close", "take input from takt.input or arg")
io.stdout = remove({}, "io.stdout:", "write flush setvbuf close", write_advice)
io.stderr = remove({}, "io.stderr:", "write flush setvbuf close", write_advice)

os = { getenv = function() return nil end }
remove(os, "os.", "exit", "end it with takt.quit")
remove(os, "os.", "execute remove rename tmpname", "it can only " .. read_advice)
remove(os, "os.", "setlocale", 'the locale is always "C"')

remove(_G, "", "dofile loadfile", "use require, or load(takt.files.read(path))")
remove(string, "string.", "dump", "keep the source text, and compile it with load")

local set_any_metatable, setmetatable, type = debug.setmetatable, setmetatable, type
remove(
  debug,
  "debug.",
  "debug sethook getlocal setlocal upvalueid getuservalue setuservalue getregistry setcstacklimit",
  "debug.traceback and debug.getinfo are"
)

-- Libraries that load data turn off the hook and the methods of strings meanwhile.
local refuse_hook = debug.sethook
debug.gethook = function() return nil end
debug.sethook = function(hook)
  if hook then refuse_hook() end
end
debug.getmetatable = getmetatable
debug.setmetatable = function(value, metatable)
  return (type(value) == "string" and set_any_metatable or setmetatable)(value, metatable)
end

-- Libraries build setfenv from these. Functions of the engine seem to have no upvalues.
local getinfo, getupvalue, setupvalue = debug.getinfo, debug.getupvalue, debug.setupvalue
local upvaluejoin = debug.upvaluejoin
local engine = getinfo(1, "S").source

---@param f any
---@return any
local function script_function(f)
  local info = type(f) == "function" and getinfo(f, "S")
  return info and (info.what == "C" or info.source == engine) and error or f
end

debug.getupvalue = function(f, index) return getupvalue(script_function(f), index) end
debug.setupvalue = function(f, index, value) return setupvalue(script_function(f), index, value) end
debug.upvaluejoin = function(f, index, other, other_index)
  return upvaluejoin(script_function(f), index, script_function(other), other_index)
end

function collectgarbage(option)
  if option == "step" or option == "isrunning" then return true end
  return option == "count" and 0.0 or 0
end

-- The options of string.pack whose size is the platform's get the size that they have on 64-bit Linux.
local fixed_sizes = { l = "i8", L = "I8", T = "I8", s = "s8", ["!"] = "!8" }
for _, name in ipairs { "pack", "packsize", "unpack" } do
  local stock = string[name]
  string[name] = function(format, ...) return stock(gsub(format, "[lLTs!]%d*", fixed_sizes), ...) end
end
