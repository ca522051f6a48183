-- Weak tables show when the collector ran. The heap grows until it is collected in slices, and then shrinks again.
local digest = require "digest"

local weak_values = setmetatable({}, { __mode = "v" })
local weak_keys = setmetatable({}, { __mode = "k" })
local kept = {}

---@param tick integer
local function make_garbage(tick)
  for i = 1, 40 do
    local id, key = tick * 100 + i, i % 2 == 0 and {} or coroutine.wrap(print)
    weak_values["v" .. id] = { id, ("x"):rep(i * 3) }
    weak_keys[key] = { id = id, key = key } -- an ephemeron: its value must not keep its key
    if math.random(8) == 1 then kept[math.random(200)] = { key, weak_values["v" .. id] } end
  end
end

---@return integer, string
local function survivors()
  local ids = {}
  for name in pairs(weak_values) do ids[#ids + 1] = name end
  for _, value in pairs(weak_keys) do ids[#ids + 1] = tostring(value.id) end
  return #ids, digest(ids)
end

---@param report fun(label: string, ...: any)
return function(report)
  for tick = 1, 280 do
    make_garbage(tick)
    if tick > 60 and tick <= 120 then
      kept.ballast = { kept.ballast }
      for i = 2, 1000 do kept.ballast[i] = { i } end
    elseif tick == 200 then
      kept.ballast = nil
    end
    if tick % 10 == 0 then report("survivors", tick, survivors()) end
    takt.wait()
  end
end
