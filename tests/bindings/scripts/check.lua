-- What the cases share. A case runs as a takt.coroutine from tick 1, so takt.wait() goes on to the next tick.
local check = {}
local while_drawing

local function is_same(a, b)
  if type(a) == "number" and type(b) == "number" then return math.abs(a - b) < 1e-5 end
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in next, a do
    if not is_same(value, rawget(b, key)) then return false end
  end
  for key in next, b do
    if rawget(a, key) == nil then return false end
  end
  return true
end

local function show(value)
  local ok, text = pcall(takt.json.encode, value)
  return ok and text or tostring(value)
end

--- Compares tables by their contents, and numbers as closely as floats allow.
function check.same(actual, expected)
  if not is_same(actual, expected) then error(show(actual) .. " is not " .. show(expected), 2) end
end

function check.refused(part, call, ...)
  local ok, message = pcall(call, ...)
  if ok then error("this was not refused with: " .. part, 2) end
  if not message:find(part, 1, true) then error(message .. "\nlacks: " .. part, 2) end
end

--- Calls a function in on_render of the next frame, and waits for that.
function check.drawing(call)
  while_drawing = call
  takt.wait()
  while_drawing = nil
end

function check.run(case)
  takt.run {
    on_render = function()
      if while_drawing then while_drawing() end
    end,
  }
  takt.coroutine(function()
    takt.wait()
    case()
    print("finished")
    takt.quit()
  end)
end

return check
