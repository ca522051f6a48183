-- Leans on all that tends to differ between compilers, C libraries and processors. Each part prints what it computes,
-- so that a difference between two builds names its cause, and keeps it, so that the hash of the state has it too.
local parts = { "order", "sorting", "numbers", "functions", "collector" }

local transcript = {}

---@param part string
---@return fun(label: string, ...: any)
local function reporter(part)
  return function(label, ...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = tostring(words[i]) end
    transcript[#transcript + 1] = ("%s %s: %s"):format(part, label, table.concat(words, " "))
    print(transcript[#transcript])
  end
end

takt.run {
  on_start = function()
    for _, part in ipairs(parts) do
      local run = require(part)
      takt.coroutine(function() run(reporter(part)) end)
    end
  end,
}
